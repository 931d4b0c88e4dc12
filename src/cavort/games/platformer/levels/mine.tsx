<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="mine" tilewidth="16" tileheight="16" tilecount="544" columns="32">
 <image source="../art/tiles/mine.png" width="512" height="272" />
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
 <tile id="49" type="solid" probability="0.035" />
 <tile id="50" type="solid" probability="0.035" />
 <tile id="51" type="solid" probability="0.035" />
 <tile id="52" type="solid" probability="0.01" />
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
 <tile id="99" type="solid" />
 <tile id="100" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="102" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="104" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="106" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="108" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="110" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="112" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="114" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="116" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="118" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="120" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="122" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="124" type="solid" />
 <tile id="125" type="one_way" />
 <tile id="126" type="one_way" />
 <tile id="127" type="one_way" />
 <tile id="128" type="one_way" />
 <tile id="129" type="ladder" />
 <tile id="130" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="10" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="131" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="131" duration="130" />
   <frame tileid="132" duration="130" />
   <frame tileid="133" duration="130" />
   <frame tileid="134" duration="130" />
   <frame tileid="135" duration="130" />
   <frame tileid="136" duration="130" />
   <frame tileid="137" duration="130" />
   <frame tileid="138" duration="130" />
  </animation>
 </tile>
 <tile id="139" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="139" duration="130" />
   <frame tileid="140" duration="130" />
   <frame tileid="141" duration="130" />
   <frame tileid="142" duration="130" />
   <frame tileid="143" duration="130" />
   <frame tileid="144" duration="130" />
   <frame tileid="145" duration="130" />
   <frame tileid="146" duration="130" />
  </animation>
 </tile>
 <tile id="218">
  <animation>
   <frame tileid="218" duration="140" />
   <frame tileid="221" duration="140" />
   <frame tileid="225" duration="140" />
   <frame tileid="228" duration="140" />
   <frame tileid="231" duration="140" />
   <frame tileid="234" duration="140" />
   <frame tileid="237" duration="140" />
   <frame tileid="240" duration="140" />
  </animation>
 </tile>
 <tile id="243">
  <animation>
   <frame tileid="243" duration="170" />
   <frame tileid="282" duration="170" />
   <frame tileid="285" duration="170" />
   <frame tileid="289" duration="170" />
   <frame tileid="292" duration="170" />
   <frame tileid="295" duration="170" />
   <frame tileid="298" duration="170" />
   <frame tileid="301" duration="170" />
  </animation>
 </tile>
 <tile id="255">
  <animation>
   <frame tileid="255" duration="200" />
   <frame tileid="319" duration="200" />
   <frame tileid="337" duration="200" />
   <frame tileid="338" duration="200" />
   <frame tileid="339" duration="200" />
  </animation>
 </tile>
 <tile id="308">
  <animation>
   <frame tileid="308" duration="220" />
   <frame tileid="309" duration="220" />
   <frame tileid="310" duration="220" />
   <frame tileid="311" duration="220" />
   <frame tileid="312" duration="220" />
  </animation>
 </tile>
 <tile id="335">
  <animation>
   <frame tileid="335" duration="110" />
   <frame tileid="336" duration="110" />
   <frame tileid="340" duration="110" />
   <frame tileid="341" duration="110" />
   <frame tileid="342" duration="110" />
   <frame tileid="343" duration="110" />
   <frame tileid="344" duration="110" />
   <frame tileid="345" duration="110" />
   <frame tileid="346" duration="110" />
  </animation>
 </tile>
 <tile id="350">
  <animation>
   <frame tileid="350" duration="700" />
   <frame tileid="351" duration="700" />
  </animation>
 </tile>
 <tile id="357">
  <animation>
   <frame tileid="357" duration="220" />
   <frame tileid="360" duration="220" />
   <frame tileid="363" duration="220" />
   <frame tileid="369" duration="220" />
  </animation>
 </tile>
 <tile id="358">
  <animation>
   <frame tileid="358" duration="220" />
   <frame tileid="361" duration="220" />
   <frame tileid="364" duration="220" />
   <frame tileid="370" duration="220" />
  </animation>
 </tile>
 <tile id="359">
  <animation>
   <frame tileid="359" duration="220" />
   <frame tileid="362" duration="220" />
   <frame tileid="365" duration="220" />
   <frame tileid="371" duration="220" />
  </animation>
 </tile>
 <tile id="367">
  <animation>
   <frame tileid="367" duration="110" />
   <frame tileid="368" duration="110" />
   <frame tileid="372" duration="110" />
   <frame tileid="373" duration="110" />
   <frame tileid="374" duration="110" />
   <frame tileid="375" duration="110" />
   <frame tileid="376" duration="110" />
   <frame tileid="377" duration="110" />
   <frame tileid="378" duration="110" />
  </animation>
 </tile>
 <tile id="380">
  <animation>
   <frame tileid="380" duration="220" />
   <frame tileid="384" duration="220" />
   <frame tileid="398" duration="220" />
   <frame tileid="404" duration="220" />
  </animation>
 </tile>
 <tile id="381">
  <animation>
   <frame tileid="381" duration="220" />
   <frame tileid="385" duration="220" />
   <frame tileid="399" duration="220" />
   <frame tileid="405" duration="220" />
  </animation>
 </tile>
 <tile id="382">
  <animation>
   <frame tileid="382" duration="220" />
   <frame tileid="386" duration="220" />
   <frame tileid="400" duration="220" />
   <frame tileid="406" duration="220" />
  </animation>
 </tile>
 <tile id="389">
  <animation>
   <frame tileid="389" duration="220" />
   <frame tileid="392" duration="220" />
   <frame tileid="395" duration="220" />
   <frame tileid="401" duration="220" />
  </animation>
 </tile>
 <tile id="391">
  <animation>
   <frame tileid="391" duration="220" />
   <frame tileid="394" duration="220" />
   <frame tileid="397" duration="220" />
   <frame tileid="403" duration="220" />
  </animation>
 </tile>
 <tile id="407">
  <animation>
   <frame tileid="407" duration="220" />
   <frame tileid="451" duration="220" />
   <frame tileid="454" duration="220" />
   <frame tileid="457" duration="220" />
  </animation>
 </tile>
 <tile id="408">
  <animation>
   <frame tileid="408" duration="220" />
   <frame tileid="452" duration="220" />
   <frame tileid="455" duration="220" />
   <frame tileid="458" duration="220" />
  </animation>
 </tile>
 <tile id="409">
  <animation>
   <frame tileid="409" duration="220" />
   <frame tileid="453" duration="220" />
   <frame tileid="456" duration="220" />
   <frame tileid="459" duration="220" />
  </animation>
 </tile>
 <tile id="412">
  <animation>
   <frame tileid="412" duration="220" />
   <frame tileid="416" duration="220" />
   <frame tileid="430" duration="220" />
   <frame tileid="436" duration="220" />
  </animation>
 </tile>
 <tile id="414">
  <animation>
   <frame tileid="414" duration="220" />
   <frame tileid="418" duration="220" />
   <frame tileid="432" duration="220" />
   <frame tileid="438" duration="220" />
  </animation>
 </tile>
 <tile id="421">
  <animation>
   <frame tileid="421" duration="220" />
   <frame tileid="424" duration="220" />
   <frame tileid="427" duration="220" />
   <frame tileid="433" duration="220" />
  </animation>
 </tile>
 <tile id="422">
  <animation>
   <frame tileid="422" duration="220" />
   <frame tileid="425" duration="220" />
   <frame tileid="428" duration="220" />
   <frame tileid="434" duration="220" />
  </animation>
 </tile>
 <tile id="423">
  <animation>
   <frame tileid="423" duration="220" />
   <frame tileid="426" duration="220" />
   <frame tileid="429" duration="220" />
   <frame tileid="435" duration="220" />
  </animation>
 </tile>
 <tile id="439">
  <animation>
   <frame tileid="439" duration="220" />
   <frame tileid="483" duration="220" />
   <frame tileid="486" duration="220" />
   <frame tileid="489" duration="220" />
  </animation>
 </tile>
 <tile id="441">
  <animation>
   <frame tileid="441" duration="220" />
   <frame tileid="485" duration="220" />
   <frame tileid="488" duration="220" />
   <frame tileid="491" duration="220" />
  </animation>
 </tile>
 <tile id="444">
  <animation>
   <frame tileid="444" duration="220" />
   <frame tileid="448" duration="220" />
   <frame tileid="462" duration="220" />
   <frame tileid="468" duration="220" />
  </animation>
 </tile>
 <tile id="445">
  <animation>
   <frame tileid="445" duration="220" />
   <frame tileid="449" duration="220" />
   <frame tileid="463" duration="220" />
   <frame tileid="469" duration="220" />
  </animation>
 </tile>
 <tile id="446">
  <animation>
   <frame tileid="446" duration="220" />
   <frame tileid="450" duration="220" />
   <frame tileid="464" duration="220" />
   <frame tileid="470" duration="220" />
  </animation>
 </tile>
 <tile id="471">
  <animation>
   <frame tileid="471" duration="220" />
   <frame tileid="515" duration="220" />
   <frame tileid="518" duration="220" />
   <frame tileid="521" duration="220" />
  </animation>
 </tile>
 <tile id="472">
  <animation>
   <frame tileid="472" duration="220" />
   <frame tileid="516" duration="220" />
   <frame tileid="519" duration="220" />
   <frame tileid="522" duration="220" />
  </animation>
 </tile>
 <tile id="473">
  <animation>
   <frame tileid="473" duration="220" />
   <frame tileid="517" duration="220" />
   <frame tileid="520" duration="220" />
   <frame tileid="523" duration="220" />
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
   <wangtile tileid="52" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>
