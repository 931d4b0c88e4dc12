<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="mine" tilewidth="16" tileheight="16" tilecount="640" columns="32">
 <image source="../art/tiles/mine.png" width="512" height="320" />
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
 <tile id="125" type="solid" />
 <tile id="126" type="solid" />
 <tile id="127" type="one_way" />
 <tile id="128" type="one_way" />
 <tile id="129" type="one_way" />
 <tile id="130" type="one_way" />
 <tile id="131" type="ladder" />
 <tile id="132" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="10" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="133" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="133" duration="130" />
   <frame tileid="134" duration="130" />
   <frame tileid="135" duration="130" />
   <frame tileid="136" duration="130" />
   <frame tileid="137" duration="130" />
   <frame tileid="138" duration="130" />
   <frame tileid="139" duration="130" />
   <frame tileid="140" duration="130" />
  </animation>
 </tile>
 <tile id="141" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="141" duration="130" />
   <frame tileid="142" duration="130" />
   <frame tileid="143" duration="130" />
   <frame tileid="144" duration="130" />
   <frame tileid="145" duration="130" />
   <frame tileid="146" duration="130" />
   <frame tileid="147" duration="130" />
   <frame tileid="148" duration="130" />
  </animation>
 </tile>
 <tile id="149" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="149" duration="130" />
   <frame tileid="150" duration="130" />
   <frame tileid="151" duration="130" />
   <frame tileid="152" duration="130" />
   <frame tileid="153" duration="130" />
   <frame tileid="154" duration="130" />
   <frame tileid="155" duration="130" />
   <frame tileid="156" duration="130" />
  </animation>
 </tile>
 <tile id="157" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="157" duration="130" />
   <frame tileid="158" duration="130" />
   <frame tileid="159" duration="130" />
   <frame tileid="160" duration="130" />
   <frame tileid="161" duration="130" />
   <frame tileid="162" duration="130" />
   <frame tileid="163" duration="130" />
   <frame tileid="164" duration="130" />
  </animation>
 </tile>
 <tile id="165" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="165" duration="130" />
   <frame tileid="166" duration="130" />
   <frame tileid="167" duration="130" />
   <frame tileid="168" duration="130" />
   <frame tileid="169" duration="130" />
   <frame tileid="170" duration="130" />
   <frame tileid="171" duration="130" />
   <frame tileid="172" duration="130" />
  </animation>
 </tile>
 <tile id="173" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="173" duration="130" />
   <frame tileid="174" duration="130" />
   <frame tileid="175" duration="130" />
   <frame tileid="176" duration="130" />
   <frame tileid="177" duration="130" />
   <frame tileid="178" duration="130" />
   <frame tileid="179" duration="130" />
   <frame tileid="180" duration="130" />
  </animation>
 </tile>
 <tile id="249">
  <animation>
   <frame tileid="249" duration="140" />
   <frame tileid="252" duration="140" />
   <frame tileid="256" duration="140" />
   <frame tileid="259" duration="140" />
   <frame tileid="262" duration="140" />
   <frame tileid="265" duration="140" />
  </animation>
 </tile>
 <tile id="250">
  <animation>
   <frame tileid="250" duration="140" />
   <frame tileid="253" duration="140" />
   <frame tileid="257" duration="140" />
   <frame tileid="260" duration="140" />
   <frame tileid="263" duration="140" />
   <frame tileid="266" duration="140" />
  </animation>
 </tile>
 <tile id="251">
  <animation>
   <frame tileid="251" duration="140" />
   <frame tileid="254" duration="140" />
   <frame tileid="258" duration="140" />
   <frame tileid="261" duration="140" />
   <frame tileid="264" duration="140" />
   <frame tileid="267" duration="140" />
  </animation>
 </tile>
 <tile id="269">
  <animation>
   <frame tileid="269" duration="140" />
   <frame tileid="272" duration="140" />
   <frame tileid="275" duration="140" />
   <frame tileid="278" duration="140" />
   <frame tileid="333" duration="140" />
   <frame tileid="336" duration="140" />
   <frame tileid="339" duration="140" />
   <frame tileid="342" duration="140" />
  </animation>
 </tile>
 <tile id="281">
  <animation>
   <frame tileid="281" duration="140" />
   <frame tileid="284" duration="140" />
   <frame tileid="288" duration="140" />
   <frame tileid="291" duration="140" />
   <frame tileid="294" duration="140" />
   <frame tileid="297" duration="140" />
  </animation>
 </tile>
 <tile id="282">
  <animation>
   <frame tileid="282" duration="140" />
   <frame tileid="285" duration="140" />
   <frame tileid="289" duration="140" />
   <frame tileid="292" duration="140" />
   <frame tileid="295" duration="140" />
   <frame tileid="298" duration="140" />
  </animation>
 </tile>
 <tile id="283">
  <animation>
   <frame tileid="283" duration="140" />
   <frame tileid="286" duration="140" />
   <frame tileid="290" duration="140" />
   <frame tileid="293" duration="140" />
   <frame tileid="296" duration="140" />
   <frame tileid="299" duration="140" />
  </animation>
 </tile>
 <tile id="287">
  <animation>
   <frame tileid="287" duration="200" />
   <frame tileid="312" duration="200" />
   <frame tileid="351" duration="200" />
   <frame tileid="434" duration="200" />
   <frame tileid="435" duration="200" />
  </animation>
 </tile>
 <tile id="344">
  <animation>
   <frame tileid="344" duration="220" />
   <frame tileid="404" duration="220" />
   <frame tileid="405" duration="220" />
   <frame tileid="406" duration="220" />
   <frame tileid="407" duration="220" />
  </animation>
 </tile>
 <tile id="377">
  <animation>
   <frame tileid="377" duration="170" />
   <frame tileid="380" duration="170" />
   <frame tileid="385" duration="170" />
   <frame tileid="388" duration="170" />
   <frame tileid="391" duration="170" />
   <frame tileid="394" duration="170" />
   <frame tileid="397" duration="170" />
   <frame tileid="400" duration="170" />
  </animation>
 </tile>
 <tile id="414">
  <animation>
   <frame tileid="414" duration="110" />
   <frame tileid="415" duration="110" />
   <frame tileid="436" duration="110" />
   <frame tileid="437" duration="110" />
   <frame tileid="438" duration="110" />
   <frame tileid="439" duration="110" />
   <frame tileid="440" duration="110" />
   <frame tileid="441" duration="110" />
   <frame tileid="442" duration="110" />
  </animation>
 </tile>
 <tile id="446">
  <animation>
   <frame tileid="446" duration="110" />
   <frame tileid="447" duration="110" />
   <frame tileid="468" duration="110" />
   <frame tileid="469" duration="110" />
   <frame tileid="470" duration="110" />
   <frame tileid="471" duration="110" />
   <frame tileid="472" duration="110" />
   <frame tileid="473" duration="110" />
   <frame tileid="474" duration="110" />
  </animation>
 </tile>
 <tile id="448">
  <animation>
   <frame tileid="448" duration="700" />
   <frame tileid="449" duration="700" />
  </animation>
 </tile>
 <tile id="455">
  <animation>
   <frame tileid="455" duration="220" />
   <frame tileid="458" duration="220" />
   <frame tileid="461" duration="220" />
   <frame tileid="464" duration="220" />
  </animation>
 </tile>
 <tile id="456">
  <animation>
   <frame tileid="456" duration="220" />
   <frame tileid="459" duration="220" />
   <frame tileid="462" duration="220" />
   <frame tileid="465" duration="220" />
  </animation>
 </tile>
 <tile id="457">
  <animation>
   <frame tileid="457" duration="220" />
   <frame tileid="460" duration="220" />
   <frame tileid="463" duration="220" />
   <frame tileid="466" duration="220" />
  </animation>
 </tile>
 <tile id="476">
  <animation>
   <frame tileid="476" duration="220" />
   <frame tileid="480" duration="220" />
   <frame tileid="483" duration="220" />
   <frame tileid="499" duration="220" />
  </animation>
 </tile>
 <tile id="477">
  <animation>
   <frame tileid="477" duration="220" />
   <frame tileid="481" duration="220" />
   <frame tileid="484" duration="220" />
   <frame tileid="500" duration="220" />
  </animation>
 </tile>
 <tile id="478">
  <animation>
   <frame tileid="478" duration="220" />
   <frame tileid="482" duration="220" />
   <frame tileid="485" duration="220" />
   <frame tileid="501" duration="220" />
  </animation>
 </tile>
 <tile id="487">
  <animation>
   <frame tileid="487" duration="220" />
   <frame tileid="490" duration="220" />
   <frame tileid="493" duration="220" />
   <frame tileid="496" duration="220" />
  </animation>
 </tile>
 <tile id="489">
  <animation>
   <frame tileid="489" duration="220" />
   <frame tileid="492" duration="220" />
   <frame tileid="495" duration="220" />
   <frame tileid="498" duration="220" />
  </animation>
 </tile>
 <tile id="502">
  <animation>
   <frame tileid="502" duration="220" />
   <frame tileid="505" duration="220" />
   <frame tileid="550" duration="220" />
   <frame tileid="553" duration="220" />
  </animation>
 </tile>
 <tile id="503">
  <animation>
   <frame tileid="503" duration="220" />
   <frame tileid="506" duration="220" />
   <frame tileid="551" duration="220" />
   <frame tileid="554" duration="220" />
  </animation>
 </tile>
 <tile id="504">
  <animation>
   <frame tileid="504" duration="220" />
   <frame tileid="507" duration="220" />
   <frame tileid="552" duration="220" />
   <frame tileid="555" duration="220" />
  </animation>
 </tile>
 <tile id="508">
  <animation>
   <frame tileid="508" duration="220" />
   <frame tileid="512" duration="220" />
   <frame tileid="515" duration="220" />
   <frame tileid="531" duration="220" />
  </animation>
 </tile>
 <tile id="510">
  <animation>
   <frame tileid="510" duration="220" />
   <frame tileid="514" duration="220" />
   <frame tileid="517" duration="220" />
   <frame tileid="533" duration="220" />
  </animation>
 </tile>
 <tile id="519">
  <animation>
   <frame tileid="519" duration="220" />
   <frame tileid="522" duration="220" />
   <frame tileid="525" duration="220" />
   <frame tileid="528" duration="220" />
  </animation>
 </tile>
 <tile id="520">
  <animation>
   <frame tileid="520" duration="220" />
   <frame tileid="523" duration="220" />
   <frame tileid="526" duration="220" />
   <frame tileid="529" duration="220" />
  </animation>
 </tile>
 <tile id="521">
  <animation>
   <frame tileid="521" duration="220" />
   <frame tileid="524" duration="220" />
   <frame tileid="527" duration="220" />
   <frame tileid="530" duration="220" />
  </animation>
 </tile>
 <tile id="534">
  <animation>
   <frame tileid="534" duration="220" />
   <frame tileid="537" duration="220" />
   <frame tileid="582" duration="220" />
   <frame tileid="585" duration="220" />
  </animation>
 </tile>
 <tile id="536">
  <animation>
   <frame tileid="536" duration="220" />
   <frame tileid="539" duration="220" />
   <frame tileid="584" duration="220" />
   <frame tileid="587" duration="220" />
  </animation>
 </tile>
 <tile id="540">
  <animation>
   <frame tileid="540" duration="220" />
   <frame tileid="544" duration="220" />
   <frame tileid="547" duration="220" />
   <frame tileid="563" duration="220" />
  </animation>
 </tile>
 <tile id="541">
  <animation>
   <frame tileid="541" duration="220" />
   <frame tileid="545" duration="220" />
   <frame tileid="548" duration="220" />
   <frame tileid="564" duration="220" />
  </animation>
 </tile>
 <tile id="542">
  <animation>
   <frame tileid="542" duration="220" />
   <frame tileid="546" duration="220" />
   <frame tileid="549" duration="220" />
   <frame tileid="565" duration="220" />
  </animation>
 </tile>
 <tile id="566">
  <animation>
   <frame tileid="566" duration="220" />
   <frame tileid="569" duration="220" />
   <frame tileid="614" duration="220" />
   <frame tileid="617" duration="220" />
  </animation>
 </tile>
 <tile id="567">
  <animation>
   <frame tileid="567" duration="220" />
   <frame tileid="570" duration="220" />
   <frame tileid="615" duration="220" />
   <frame tileid="618" duration="220" />
  </animation>
 </tile>
 <tile id="568">
  <animation>
   <frame tileid="568" duration="220" />
   <frame tileid="571" duration="220" />
   <frame tileid="616" duration="220" />
   <frame tileid="619" duration="220" />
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
