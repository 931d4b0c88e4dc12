<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="576" columns="32">
 <image source="../art/tiles/keep.png" width="512" height="288" />
 <tile id="0" type="solid" />
 <tile id="1" type="solid" />
 <tile id="2" type="solid" />
 <tile id="3" type="solid" />
 <tile id="4" type="solid" />
 <tile id="5" type="solid" />
 <tile id="6" type="solid" />
 <tile id="7" type="solid" />
 <tile id="8" type="solid" />
 <tile id="9" type="solid" />
 <tile id="10" type="solid" />
 <tile id="11" type="solid" />
 <tile id="12" type="solid" />
 <tile id="13" type="solid" />
 <tile id="14" type="solid" />
 <tile id="15" type="solid" />
 <tile id="16" type="solid" />
 <tile id="17" type="solid" />
 <tile id="18" type="solid" />
 <tile id="19" type="solid" />
 <tile id="20" type="solid" />
 <tile id="21" type="solid" />
 <tile id="22" type="solid" />
 <tile id="23" type="solid" />
 <tile id="24" type="solid" />
 <tile id="25" type="solid" />
 <tile id="26" type="solid" />
 <tile id="27" type="solid" />
 <tile id="28" type="solid" />
 <tile id="29" type="solid" />
 <tile id="30" type="solid" />
 <tile id="31" type="solid" />
 <tile id="32" type="solid" />
 <tile id="33" type="solid" />
 <tile id="34" type="solid" />
 <tile id="35" type="solid" />
 <tile id="36" type="solid" />
 <tile id="37" type="solid" />
 <tile id="38" type="solid" />
 <tile id="39" type="solid" />
 <tile id="40" type="solid" />
 <tile id="41" type="solid" />
 <tile id="42" type="solid" />
 <tile id="43" type="solid" />
 <tile id="44" type="solid" />
 <tile id="45" type="solid" />
 <tile id="46" type="solid" />
 <tile id="47" type="solid" />
 <tile id="48" type="solid" />
 <tile id="49" type="solid" probability="0.1" />
 <tile id="50" type="solid" probability="0.1" />
 <tile id="51" type="solid" probability="0.03" />
 <tile id="52" type="solid" />
 <tile id="53" type="solid" />
 <tile id="54" type="solid" />
 <tile id="55" type="solid" />
 <tile id="56" type="solid" />
 <tile id="57" type="solid" />
 <tile id="58" type="solid" />
 <tile id="59" type="solid" />
 <tile id="60" type="solid" />
 <tile id="61" type="solid" />
 <tile id="62" type="solid" />
 <tile id="63" type="solid" />
 <tile id="64" type="solid" />
 <tile id="65" type="solid" />
 <tile id="66" type="solid" />
 <tile id="67" type="solid" />
 <tile id="68" type="solid" />
 <tile id="69" type="solid" />
 <tile id="70" type="solid" />
 <tile id="71" type="solid" />
 <tile id="72" type="solid" />
 <tile id="73" type="solid" />
 <tile id="74" type="solid" />
 <tile id="75" type="solid" />
 <tile id="76" type="solid" />
 <tile id="77" type="solid" />
 <tile id="78" type="solid" />
 <tile id="79" type="solid" />
 <tile id="80" type="solid" />
 <tile id="81" type="solid" />
 <tile id="82" type="solid" />
 <tile id="83" type="solid" />
 <tile id="84" type="solid" />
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
 <tile id="99" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="101" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="103" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="105" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="107" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="109" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="111" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="113" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="115" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="117" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="119" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="121" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="123" type="solid" />
 <tile id="124" type="one_way" />
 <tile id="125" type="one_way" />
 <tile id="126" type="one_way" />
 <tile id="127" type="one_way" />
 <tile id="128" type="ladder" />
 <tile id="129" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="10" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="130" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="130" duration="130" />
   <frame tileid="131" duration="130" />
   <frame tileid="132" duration="130" />
   <frame tileid="133" duration="130" />
   <frame tileid="134" duration="130" />
   <frame tileid="135" duration="130" />
   <frame tileid="136" duration="130" />
   <frame tileid="137" duration="130" />
  </animation>
 </tile>
 <tile id="138" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="138" duration="130" />
   <frame tileid="139" duration="130" />
   <frame tileid="140" duration="130" />
   <frame tileid="141" duration="130" />
   <frame tileid="142" duration="130" />
   <frame tileid="143" duration="130" />
   <frame tileid="144" duration="130" />
   <frame tileid="145" duration="130" />
  </animation>
 </tile>
 <tile id="146" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="146" duration="130" />
   <frame tileid="147" duration="130" />
   <frame tileid="148" duration="130" />
   <frame tileid="149" duration="130" />
   <frame tileid="150" duration="130" />
   <frame tileid="151" duration="130" />
   <frame tileid="152" duration="130" />
   <frame tileid="153" duration="130" />
  </animation>
 </tile>
 <tile id="154" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="154" duration="130" />
   <frame tileid="155" duration="130" />
   <frame tileid="156" duration="130" />
   <frame tileid="157" duration="130" />
   <frame tileid="158" duration="130" />
   <frame tileid="159" duration="130" />
   <frame tileid="160" duration="130" />
   <frame tileid="161" duration="130" />
  </animation>
 </tile>
 <tile id="162" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="162" duration="130" />
   <frame tileid="163" duration="130" />
   <frame tileid="164" duration="130" />
   <frame tileid="165" duration="130" />
   <frame tileid="166" duration="130" />
   <frame tileid="167" duration="130" />
   <frame tileid="168" duration="130" />
   <frame tileid="169" duration="130" />
  </animation>
 </tile>
 <tile id="170" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="170" duration="130" />
   <frame tileid="171" duration="130" />
   <frame tileid="172" duration="130" />
   <frame tileid="173" duration="130" />
   <frame tileid="174" duration="130" />
   <frame tileid="175" duration="130" />
   <frame tileid="176" duration="130" />
   <frame tileid="177" duration="130" />
  </animation>
 </tile>
 <tile id="244">
  <animation>
   <frame tileid="244" duration="110" />
   <frame tileid="248" duration="110" />
   <frame tileid="252" duration="110" />
   <frame tileid="256" duration="110" />
   <frame tileid="260" duration="110" />
   <frame tileid="264" duration="110" />
   <frame tileid="268" duration="110" />
   <frame tileid="272" duration="110" />
  </animation>
 </tile>
 <tile id="245">
  <animation>
   <frame tileid="245" duration="110" />
   <frame tileid="249" duration="110" />
   <frame tileid="253" duration="110" />
   <frame tileid="257" duration="110" />
   <frame tileid="261" duration="110" />
   <frame tileid="265" duration="110" />
   <frame tileid="269" duration="110" />
   <frame tileid="273" duration="110" />
  </animation>
 </tile>
 <tile id="246">
  <animation>
   <frame tileid="246" duration="110" />
   <frame tileid="250" duration="110" />
   <frame tileid="254" duration="110" />
   <frame tileid="258" duration="110" />
   <frame tileid="262" duration="110" />
   <frame tileid="266" duration="110" />
   <frame tileid="270" duration="110" />
   <frame tileid="274" duration="110" />
  </animation>
 </tile>
 <tile id="276">
  <animation>
   <frame tileid="276" duration="110" />
   <frame tileid="280" duration="110" />
   <frame tileid="284" duration="110" />
   <frame tileid="288" duration="110" />
   <frame tileid="292" duration="110" />
   <frame tileid="296" duration="110" />
   <frame tileid="300" duration="110" />
   <frame tileid="304" duration="110" />
  </animation>
 </tile>
 <tile id="277">
  <animation>
   <frame tileid="277" duration="110" />
   <frame tileid="281" duration="110" />
   <frame tileid="285" duration="110" />
   <frame tileid="289" duration="110" />
   <frame tileid="293" duration="110" />
   <frame tileid="297" duration="110" />
   <frame tileid="301" duration="110" />
   <frame tileid="305" duration="110" />
  </animation>
 </tile>
 <tile id="278">
  <animation>
   <frame tileid="278" duration="110" />
   <frame tileid="282" duration="110" />
   <frame tileid="286" duration="110" />
   <frame tileid="290" duration="110" />
   <frame tileid="294" duration="110" />
   <frame tileid="298" duration="110" />
   <frame tileid="302" duration="110" />
   <frame tileid="306" duration="110" />
  </animation>
 </tile>
 <tile id="279">
  <animation>
   <frame tileid="279" duration="110" />
   <frame tileid="283" duration="110" />
   <frame tileid="287" duration="110" />
   <frame tileid="291" duration="110" />
   <frame tileid="295" duration="110" />
   <frame tileid="299" duration="110" />
   <frame tileid="303" duration="110" />
   <frame tileid="307" duration="110" />
  </animation>
 </tile>
 <tile id="308">
  <animation>
   <frame tileid="308" duration="110" />
   <frame tileid="312" duration="110" />
   <frame tileid="316" duration="110" />
   <frame tileid="320" duration="110" />
   <frame tileid="324" duration="110" />
   <frame tileid="328" duration="110" />
   <frame tileid="332" duration="110" />
   <frame tileid="336" duration="110" />
  </animation>
 </tile>
 <tile id="309">
  <animation>
   <frame tileid="309" duration="110" />
   <frame tileid="313" duration="110" />
   <frame tileid="317" duration="110" />
   <frame tileid="321" duration="110" />
   <frame tileid="325" duration="110" />
   <frame tileid="329" duration="110" />
   <frame tileid="333" duration="110" />
   <frame tileid="337" duration="110" />
  </animation>
 </tile>
 <tile id="310">
  <animation>
   <frame tileid="310" duration="110" />
   <frame tileid="314" duration="110" />
   <frame tileid="318" duration="110" />
   <frame tileid="322" duration="110" />
   <frame tileid="326" duration="110" />
   <frame tileid="330" duration="110" />
   <frame tileid="334" duration="110" />
   <frame tileid="338" duration="110" />
  </animation>
 </tile>
 <tile id="311">
  <animation>
   <frame tileid="311" duration="110" />
   <frame tileid="315" duration="110" />
   <frame tileid="319" duration="110" />
   <frame tileid="323" duration="110" />
   <frame tileid="327" duration="110" />
   <frame tileid="331" duration="110" />
   <frame tileid="335" duration="110" />
   <frame tileid="339" duration="110" />
  </animation>
 </tile>
 <tile id="344">
  <animation>
   <frame tileid="344" duration="500" />
   <frame tileid="346" duration="500" />
   <frame tileid="348" duration="500" />
   <frame tileid="350" duration="500" />
   <frame tileid="352" duration="500" />
   <frame tileid="354" duration="500" />
   <frame tileid="356" duration="500" />
   <frame tileid="358" duration="500" />
   <frame tileid="360" duration="500" />
   <frame tileid="362" duration="500" />
   <frame tileid="364" duration="500" />
   <frame tileid="366" duration="500" />
  </animation>
 </tile>
 <tile id="345">
  <animation>
   <frame tileid="345" duration="500" />
   <frame tileid="347" duration="500" />
   <frame tileid="349" duration="500" />
   <frame tileid="351" duration="500" />
   <frame tileid="353" duration="500" />
   <frame tileid="355" duration="500" />
   <frame tileid="357" duration="500" />
   <frame tileid="359" duration="500" />
   <frame tileid="361" duration="500" />
   <frame tileid="363" duration="500" />
   <frame tileid="365" duration="500" />
   <frame tileid="367" duration="500" />
  </animation>
 </tile>
 <tile id="368">
  <animation>
   <frame tileid="368" duration="110" />
   <frame tileid="369" duration="110" />
   <frame tileid="370" duration="110" />
   <frame tileid="371" duration="110" />
  </animation>
 </tile>
 <tile id="376">
  <animation>
   <frame tileid="376" duration="500" />
   <frame tileid="378" duration="500" />
   <frame tileid="380" duration="500" />
   <frame tileid="382" duration="500" />
   <frame tileid="384" duration="500" />
   <frame tileid="386" duration="500" />
   <frame tileid="388" duration="500" />
   <frame tileid="390" duration="500" />
   <frame tileid="392" duration="500" />
   <frame tileid="394" duration="500" />
   <frame tileid="396" duration="500" />
   <frame tileid="398" duration="500" />
  </animation>
 </tile>
 <tile id="377">
  <animation>
   <frame tileid="377" duration="500" />
   <frame tileid="379" duration="500" />
   <frame tileid="381" duration="500" />
   <frame tileid="383" duration="500" />
   <frame tileid="385" duration="500" />
   <frame tileid="387" duration="500" />
   <frame tileid="389" duration="500" />
   <frame tileid="391" duration="500" />
   <frame tileid="393" duration="500" />
   <frame tileid="395" duration="500" />
   <frame tileid="397" duration="500" />
   <frame tileid="399" duration="500" />
  </animation>
 </tile>
 <tile id="400">
  <animation>
   <frame tileid="400" duration="120" />
   <frame tileid="402" duration="120" />
   <frame tileid="408" duration="120" />
   <frame tileid="410" duration="120" />
   <frame tileid="412" duration="120" />
   <frame tileid="414" duration="120" />
  </animation>
 </tile>
 <tile id="401">
  <animation>
   <frame tileid="401" duration="120" />
   <frame tileid="403" duration="120" />
   <frame tileid="409" duration="120" />
   <frame tileid="411" duration="120" />
   <frame tileid="413" duration="120" />
   <frame tileid="415" duration="120" />
  </animation>
 </tile>
 <tile id="416">
  <animation>
   <frame tileid="416" duration="140" />
   <frame tileid="417" duration="140" />
   <frame tileid="418" duration="140" />
   <frame tileid="419" duration="140" />
   <frame tileid="420" duration="140" />
   <frame tileid="421" duration="140" />
  </animation>
 </tile>
 <tile id="427">
  <animation>
   <frame tileid="427" duration="220" />
   <frame tileid="436" duration="220" />
   <frame tileid="454" duration="220" />
   <frame tileid="494" duration="220" />
  </animation>
 </tile>
 <tile id="428">
  <animation>
   <frame tileid="428" duration="220" />
   <frame tileid="437" duration="220" />
   <frame tileid="455" duration="220" />
   <frame tileid="495" duration="220" />
  </animation>
 </tile>
 <tile id="429">
  <animation>
   <frame tileid="429" duration="220" />
   <frame tileid="438" duration="220" />
   <frame tileid="456" duration="220" />
   <frame tileid="496" duration="220" />
  </animation>
 </tile>
 <tile id="448">
  <animation>
   <frame tileid="448" duration="140" />
   <frame tileid="449" duration="140" />
   <frame tileid="450" duration="140" />
   <frame tileid="451" duration="140" />
   <frame tileid="452" duration="140" />
   <frame tileid="453" duration="140" />
  </animation>
 </tile>
 <tile id="459">
  <animation>
   <frame tileid="459" duration="220" />
   <frame tileid="468" duration="220" />
   <frame tileid="486" duration="220" />
   <frame tileid="526" duration="220" />
  </animation>
 </tile>
 <tile id="461">
  <animation>
   <frame tileid="461" duration="220" />
   <frame tileid="470" duration="220" />
   <frame tileid="488" duration="220" />
   <frame tileid="528" duration="220" />
  </animation>
 </tile>
 <tile id="491">
  <animation>
   <frame tileid="491" duration="220" />
   <frame tileid="500" duration="220" />
   <frame tileid="518" duration="220" />
   <frame tileid="558" duration="220" />
  </animation>
 </tile>
 <tile id="492">
  <animation>
   <frame tileid="492" duration="220" />
   <frame tileid="501" duration="220" />
   <frame tileid="519" duration="220" />
   <frame tileid="559" duration="220" />
  </animation>
 </tile>
 <tile id="493">
  <animation>
   <frame tileid="493" duration="220" />
   <frame tileid="502" duration="220" />
   <frame tileid="520" duration="220" />
   <frame tileid="560" duration="220" />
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
   <wangtile tileid="5" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="6" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="7" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="8" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="10" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="11" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="12" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="13" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="14" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="15" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="16" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="17" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="18" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="19" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="20" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="22" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="23" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="24" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="25" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="26" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="28" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="29" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="30" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="31" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="32" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="33" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="34" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="35" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="36" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="37" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="38" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="39" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="40" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="41" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="42" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="43" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="44" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="45" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="46" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="47" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="49" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="50" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="51" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>
