<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="grove" tilewidth="16" tileheight="16" tilecount="640" columns="32">
 <image source="../art/tiles/grove.png" width="512" height="320" />
 <tile id="0" type="solid" />
 <tile id="1" type="solid" />
 <tile id="2" type="solid" />
 <tile id="3" type="solid" />
 <tile id="4" type="solid" />
 <tile id="5" type="solid" probability="0.4" />
 <tile id="6" type="solid" probability="0.4" />
 <tile id="7" type="solid" probability="0.25" />
 <tile id="8" type="solid" probability="0.1" />
 <tile id="9" type="solid" probability="0.08" />
 <tile id="10" type="solid" probability="0.14" />
 <tile id="11" type="solid" />
 <tile id="12" type="solid" />
 <tile id="13" type="solid" />
 <tile id="14" type="solid" />
 <tile id="15" type="solid" />
 <tile id="16" type="solid" probability="0.4" />
 <tile id="17" type="solid" probability="0.4" />
 <tile id="18" type="solid" probability="0.25" />
 <tile id="19" type="solid" probability="0.1" />
 <tile id="20" type="solid" probability="0.08" />
 <tile id="21" type="solid" probability="0.14" />
 <tile id="22" type="solid" />
 <tile id="23" type="solid" />
 <tile id="24" type="solid" />
 <tile id="25" type="solid" />
 <tile id="26" type="solid" />
 <tile id="27" type="solid" />
 <tile id="28" type="solid" />
 <tile id="29" type="solid" />
 <tile id="30" type="solid" probability="0.4" />
 <tile id="31" type="solid" probability="0.4" />
 <tile id="32" type="solid" probability="0.25" />
 <tile id="33" type="solid" probability="0.1" />
 <tile id="34" type="solid" probability="0.08" />
 <tile id="35" type="solid" probability="0.14" />
 <tile id="36" type="solid" />
 <tile id="37" type="solid" />
 <tile id="38" type="solid" />
 <tile id="39" type="solid" />
 <tile id="40" type="solid" />
 <tile id="41" type="solid" probability="0.4" />
 <tile id="42" type="solid" probability="0.4" />
 <tile id="43" type="solid" probability="0.25" />
 <tile id="44" type="solid" probability="0.1" />
 <tile id="45" type="solid" probability="0.08" />
 <tile id="46" type="solid" probability="0.14" />
 <tile id="47" type="solid" />
 <tile id="48" type="solid" />
 <tile id="49" type="solid" />
 <tile id="50" type="solid" />
 <tile id="51" type="solid" probability="0.4" />
 <tile id="52" type="solid" probability="0.4" />
 <tile id="53" type="solid" probability="0.25" />
 <tile id="54" type="solid" probability="0.1" />
 <tile id="55" type="solid" probability="0.08" />
 <tile id="56" type="solid" probability="0.14" />
 <tile id="57" type="solid" />
 <tile id="58" type="solid" probability="0.4" />
 <tile id="59" type="solid" probability="0.4" />
 <tile id="60" type="solid" probability="0.25" />
 <tile id="61" type="solid" probability="0.1" />
 <tile id="62" type="solid" probability="0.08" />
 <tile id="63" type="solid" probability="0.14" />
 <tile id="64" type="solid" />
 <tile id="65" type="solid" probability="0.4" />
 <tile id="66" type="solid" probability="0.4" />
 <tile id="67" type="solid" probability="0.25" />
 <tile id="68" type="solid" probability="0.1" />
 <tile id="69" type="solid" probability="0.08" />
 <tile id="70" type="solid" probability="0.14" />
 <tile id="71" type="solid" />
 <tile id="72" type="solid" probability="0.4" />
 <tile id="73" type="solid" probability="0.4" />
 <tile id="74" type="solid" probability="0.25" />
 <tile id="75" type="solid" probability="0.1" />
 <tile id="76" type="solid" probability="0.08" />
 <tile id="77" type="solid" probability="0.14" />
 <tile id="78" type="solid" />
 <tile id="79" type="solid" probability="0.4" />
 <tile id="80" type="solid" probability="0.4" />
 <tile id="81" type="solid" probability="0.25" />
 <tile id="82" type="solid" probability="0.1" />
 <tile id="83" type="solid" probability="0.08" />
 <tile id="84" type="solid" probability="0.14" />
 <tile id="85" type="solid" />
 <tile id="86" type="solid" />
 <tile id="87" type="solid" />
 <tile id="88" type="solid" />
 <tile id="89" type="solid" />
 <tile id="90" type="solid" />
 <tile id="91" type="solid" />
 <tile id="92" type="solid" />
 <tile id="93" type="solid" />
 <tile id="94" type="solid" />
 <tile id="95" type="solid" />
 <tile id="96" type="solid" />
 <tile id="97" type="solid" />
 <tile id="98" type="solid" />
 <tile id="99" type="solid" />
 <tile id="100" type="solid" />
 <tile id="101" type="solid" />
 <tile id="102" type="solid" />
 <tile id="103" type="solid" />
 <tile id="104" type="solid" />
 <tile id="105" type="solid" probability="0.15" />
 <tile id="106" type="solid" probability="0.1" />
 <tile id="107" type="solid" probability="0.06" />
 <tile id="108" type="solid" />
 <tile id="109" type="solid" />
 <tile id="110" type="solid" />
 <tile id="111" type="solid" />
 <tile id="112" type="solid" />
 <tile id="113" type="solid" />
 <tile id="114" type="solid" />
 <tile id="115" type="solid" />
 <tile id="116" type="solid" />
 <tile id="117" type="solid" />
 <tile id="118" type="solid" />
 <tile id="119" type="solid" />
 <tile id="120" type="solid" />
 <tile id="121" type="solid" />
 <tile id="122" type="solid" />
 <tile id="123" type="solid" />
 <tile id="124" type="solid" />
 <tile id="125" type="solid" />
 <tile id="126" type="solid" />
 <tile id="127" type="solid" />
 <tile id="128" type="solid" />
 <tile id="129" type="solid" />
 <tile id="130" type="solid" />
 <tile id="131" type="solid" />
 <tile id="132" type="solid" />
 <tile id="133" type="solid" />
 <tile id="134" type="solid" />
 <tile id="135" type="solid" />
 <tile id="136" type="solid" />
 <tile id="137" type="solid" />
 <tile id="138" type="solid" />
 <tile id="139" type="solid" />
 <tile id="140" type="solid" />
 <tile id="141" type="solid" />
 <tile id="142" type="solid" />
 <tile id="143" type="solid" />
 <tile id="144" type="solid" />
 <tile id="145" type="solid" />
 <tile id="146" type="solid" />
 <tile id="147" type="solid" />
 <tile id="148" type="solid" />
 <tile id="149" type="solid" />
 <tile id="150" type="solid" />
 <tile id="151" type="solid" />
 <tile id="152" type="solid" />
 <tile id="153" type="solid" />
 <tile id="154" type="solid" />
 <tile id="155" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="157" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="159" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="161" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="163" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="165" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="167" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="169" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="171" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="173" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="175" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="177" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="179" type="solid" />
 <tile id="180" type="one_way" />
 <tile id="181" type="one_way" />
 <tile id="182" type="one_way" />
 <tile id="183" type="one_way" />
 <tile id="184" type="ladder" />
 <tile id="185" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="10" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="186" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="186" duration="130" />
   <frame tileid="187" duration="130" />
   <frame tileid="188" duration="130" />
   <frame tileid="189" duration="130" />
   <frame tileid="190" duration="130" />
   <frame tileid="191" duration="130" />
   <frame tileid="192" duration="130" />
   <frame tileid="193" duration="130" />
  </animation>
 </tile>
 <tile id="194" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="194" duration="130" />
   <frame tileid="195" duration="130" />
   <frame tileid="196" duration="130" />
   <frame tileid="197" duration="130" />
   <frame tileid="198" duration="130" />
   <frame tileid="199" duration="130" />
   <frame tileid="200" duration="130" />
   <frame tileid="201" duration="130" />
  </animation>
 </tile>
 <tile id="202" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="202" duration="130" />
   <frame tileid="203" duration="130" />
   <frame tileid="204" duration="130" />
   <frame tileid="205" duration="130" />
   <frame tileid="206" duration="130" />
   <frame tileid="207" duration="130" />
   <frame tileid="208" duration="130" />
   <frame tileid="209" duration="130" />
  </animation>
 </tile>
 <tile id="210" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="210" duration="130" />
   <frame tileid="211" duration="130" />
   <frame tileid="212" duration="130" />
   <frame tileid="213" duration="130" />
   <frame tileid="214" duration="130" />
   <frame tileid="215" duration="130" />
   <frame tileid="216" duration="130" />
   <frame tileid="217" duration="130" />
  </animation>
 </tile>
 <tile id="218" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="218" duration="130" />
   <frame tileid="219" duration="130" />
   <frame tileid="220" duration="130" />
   <frame tileid="221" duration="130" />
   <frame tileid="222" duration="130" />
   <frame tileid="223" duration="130" />
   <frame tileid="224" duration="130" />
   <frame tileid="225" duration="130" />
  </animation>
 </tile>
 <tile id="226" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="226" duration="130" />
   <frame tileid="227" duration="130" />
   <frame tileid="228" duration="130" />
   <frame tileid="229" duration="130" />
   <frame tileid="230" duration="130" />
   <frame tileid="231" duration="130" />
   <frame tileid="232" duration="130" />
   <frame tileid="233" duration="130" />
  </animation>
 </tile>
 <tile id="326">
  <animation>
   <frame tileid="326" duration="150" />
   <frame tileid="328" duration="150" />
   <frame tileid="330" duration="150" />
   <frame tileid="332" duration="150" />
   <frame tileid="334" duration="150" />
   <frame tileid="344" duration="150" />
   <frame tileid="346" duration="150" />
   <frame tileid="386" duration="150" />
   <frame tileid="388" duration="150" />
   <frame tileid="390" duration="150" />
   <frame tileid="392" duration="150" />
   <frame tileid="394" duration="150" />
   <frame tileid="396" duration="150" />
   <frame tileid="398" duration="150" />
   <frame tileid="408" duration="150" />
   <frame tileid="410" duration="150" />
   <frame tileid="416" duration="150" />
   <frame tileid="450" duration="150" />
   <frame tileid="452" duration="150" />
   <frame tileid="454" duration="150" />
   <frame tileid="456" duration="150" />
   <frame tileid="458" duration="150" />
   <frame tileid="460" duration="150" />
   <frame tileid="462" duration="150" />
  </animation>
 </tile>
 <tile id="327">
  <animation>
   <frame tileid="327" duration="150" />
   <frame tileid="329" duration="150" />
   <frame tileid="331" duration="150" />
   <frame tileid="333" duration="150" />
   <frame tileid="335" duration="150" />
   <frame tileid="345" duration="150" />
   <frame tileid="347" duration="150" />
   <frame tileid="387" duration="150" />
   <frame tileid="389" duration="150" />
   <frame tileid="391" duration="150" />
   <frame tileid="393" duration="150" />
   <frame tileid="395" duration="150" />
   <frame tileid="397" duration="150" />
   <frame tileid="399" duration="150" />
   <frame tileid="409" duration="150" />
   <frame tileid="411" duration="150" />
   <frame tileid="417" duration="150" />
   <frame tileid="451" duration="150" />
   <frame tileid="453" duration="150" />
   <frame tileid="455" duration="150" />
   <frame tileid="457" duration="150" />
   <frame tileid="459" duration="150" />
   <frame tileid="461" duration="150" />
   <frame tileid="463" duration="150" />
  </animation>
 </tile>
 <tile id="358">
  <animation>
   <frame tileid="358" duration="150" />
   <frame tileid="360" duration="150" />
   <frame tileid="362" duration="150" />
   <frame tileid="364" duration="150" />
   <frame tileid="366" duration="150" />
   <frame tileid="376" duration="150" />
   <frame tileid="378" duration="150" />
   <frame tileid="418" duration="150" />
   <frame tileid="420" duration="150" />
   <frame tileid="422" duration="150" />
   <frame tileid="424" duration="150" />
   <frame tileid="426" duration="150" />
   <frame tileid="428" duration="150" />
   <frame tileid="430" duration="150" />
   <frame tileid="440" duration="150" />
   <frame tileid="442" duration="150" />
   <frame tileid="448" duration="150" />
   <frame tileid="482" duration="150" />
   <frame tileid="484" duration="150" />
   <frame tileid="486" duration="150" />
   <frame tileid="488" duration="150" />
   <frame tileid="490" duration="150" />
   <frame tileid="492" duration="150" />
   <frame tileid="494" duration="150" />
  </animation>
 </tile>
 <tile id="359">
  <animation>
   <frame tileid="359" duration="150" />
   <frame tileid="361" duration="150" />
   <frame tileid="363" duration="150" />
   <frame tileid="365" duration="150" />
   <frame tileid="367" duration="150" />
   <frame tileid="377" duration="150" />
   <frame tileid="379" duration="150" />
   <frame tileid="419" duration="150" />
   <frame tileid="421" duration="150" />
   <frame tileid="423" duration="150" />
   <frame tileid="425" duration="150" />
   <frame tileid="427" duration="150" />
   <frame tileid="429" duration="150" />
   <frame tileid="431" duration="150" />
   <frame tileid="441" duration="150" />
   <frame tileid="443" duration="150" />
   <frame tileid="449" duration="150" />
   <frame tileid="483" duration="150" />
   <frame tileid="485" duration="150" />
   <frame tileid="487" duration="150" />
   <frame tileid="489" duration="150" />
   <frame tileid="491" duration="150" />
   <frame tileid="493" duration="150" />
   <frame tileid="495" duration="150" />
  </animation>
 </tile>
 <tile id="473">
  <animation>
   <frame tileid="473" duration="180" />
   <frame tileid="475" duration="180" />
   <frame tileid="477" duration="180" />
   <frame tileid="479" duration="180" />
   <frame tileid="481" duration="180" />
   <frame tileid="497" duration="180" />
   <frame tileid="499" duration="180" />
   <frame tileid="515" duration="180" />
   <frame tileid="517" duration="180" />
   <frame tileid="519" duration="180" />
   <frame tileid="521" duration="180" />
   <frame tileid="523" duration="180" />
   <frame tileid="525" duration="180" />
   <frame tileid="527" duration="180" />
   <frame tileid="533" duration="180" />
   <frame tileid="535" duration="180" />
   <frame tileid="537" duration="180" />
   <frame tileid="539" duration="180" />
   <frame tileid="541" duration="180" />
   <frame tileid="543" duration="180" />
   <frame tileid="545" duration="180" />
   <frame tileid="561" duration="180" />
   <frame tileid="563" duration="180" />
   <frame tileid="579" duration="180" />
  </animation>
 </tile>
 <tile id="504">
  <animation>
   <frame tileid="504" duration="180" />
   <frame tileid="506" duration="180" />
   <frame tileid="508" duration="180" />
   <frame tileid="510" duration="180" />
   <frame tileid="512" duration="180" />
   <frame tileid="528" duration="180" />
   <frame tileid="530" duration="180" />
   <frame tileid="546" duration="180" />
   <frame tileid="548" duration="180" />
   <frame tileid="550" duration="180" />
   <frame tileid="552" duration="180" />
   <frame tileid="554" duration="180" />
   <frame tileid="556" duration="180" />
   <frame tileid="558" duration="180" />
   <frame tileid="564" duration="180" />
   <frame tileid="566" duration="180" />
   <frame tileid="568" duration="180" />
   <frame tileid="570" duration="180" />
   <frame tileid="572" duration="180" />
   <frame tileid="574" duration="180" />
   <frame tileid="576" duration="180" />
   <frame tileid="592" duration="180" />
   <frame tileid="594" duration="180" />
   <frame tileid="610" duration="180" />
  </animation>
 </tile>
 <tile id="505">
  <animation>
   <frame tileid="505" duration="180" />
   <frame tileid="507" duration="180" />
   <frame tileid="509" duration="180" />
   <frame tileid="511" duration="180" />
   <frame tileid="513" duration="180" />
   <frame tileid="529" duration="180" />
   <frame tileid="531" duration="180" />
   <frame tileid="547" duration="180" />
   <frame tileid="549" duration="180" />
   <frame tileid="551" duration="180" />
   <frame tileid="553" duration="180" />
   <frame tileid="555" duration="180" />
   <frame tileid="557" duration="180" />
   <frame tileid="559" duration="180" />
   <frame tileid="565" duration="180" />
   <frame tileid="567" duration="180" />
   <frame tileid="569" duration="180" />
   <frame tileid="571" duration="180" />
   <frame tileid="573" duration="180" />
   <frame tileid="575" duration="180" />
   <frame tileid="577" duration="180" />
   <frame tileid="593" duration="180" />
   <frame tileid="595" duration="180" />
   <frame tileid="611" duration="180" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="ground" type="mixed" tile="-1">
   <wangcolor name="earth" color="#7fc648" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="2" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="3" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="4" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="5" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="6" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="7" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="8" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="9" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="10" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="11" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="12" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="13" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="14" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="15" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="16" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="17" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="18" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="19" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="20" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="21" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="22" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="23" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="24" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="25" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="26" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="27" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="28" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="29" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="30" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="31" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="32" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="33" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="34" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="35" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="36" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="37" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="39" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="40" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="41" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="42" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="43" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="44" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="45" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="46" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="47" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="48" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="49" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="50" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="51" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="52" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="53" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="54" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="55" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="56" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="57" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="58" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="59" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="60" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="61" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="62" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="63" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="64" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="65" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="66" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="67" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="68" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="69" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="70" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="71" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="72" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="73" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="74" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="75" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="76" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="77" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="78" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="79" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="80" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="81" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="82" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="83" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="84" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="85" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="86" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="87" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="88" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="89" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="90" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="91" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="92" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="93" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="94" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="95" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="96" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="97" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="98" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="99" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="100" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="101" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="102" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="103" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="105" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="106" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="107" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>
