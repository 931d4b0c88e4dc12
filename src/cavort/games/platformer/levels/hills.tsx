<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hills" tilewidth="16" tileheight="16" tilecount="672" columns="32">
 <image source="../art/tiles/hills.png" width="512" height="336" />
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
 <tile id="49" type="solid" probability="0.3" />
 <tile id="50" type="solid" probability="0.2" />
 <tile id="51" type="solid" probability="0.2" />
 <tile id="52" type="solid" probability="0.03" />
 <tile id="53" type="solid" probability="0.008" />
 <tile id="54" type="solid" probability="0.008" />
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
 <tile id="100" type="solid" />
 <tile id="101" type="solid" />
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
    <polygon points="0,16 16,0 16,16" />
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
    <polygon points="0,0 16,16 0,16" />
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
    <polygon points="0,16 16,8 16,16" />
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
    <polygon points="0,8 16,0 16,16 0,16" />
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
    <polygon points="0,0 16,8 16,16 0,16" />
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
 <tile id="124" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="126" type="solid" />
 <tile id="127" type="solid" />
 <tile id="128" type="one_way" />
 <tile id="129" type="one_way" />
 <tile id="130" type="one_way" />
 <tile id="131" type="one_way" />
 <tile id="132" type="ladder" />
 <tile id="133" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="10" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="134" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="134" duration="130" />
   <frame tileid="135" duration="130" />
   <frame tileid="136" duration="130" />
   <frame tileid="137" duration="130" />
   <frame tileid="138" duration="130" />
   <frame tileid="139" duration="130" />
   <frame tileid="140" duration="130" />
   <frame tileid="141" duration="130" />
  </animation>
 </tile>
 <tile id="142" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="142" duration="130" />
   <frame tileid="143" duration="130" />
   <frame tileid="144" duration="130" />
   <frame tileid="145" duration="130" />
   <frame tileid="146" duration="130" />
   <frame tileid="147" duration="130" />
   <frame tileid="148" duration="130" />
   <frame tileid="149" duration="130" />
  </animation>
 </tile>
 <tile id="150" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="9" width="16" height="7" />
  </objectgroup>
  <animation>
   <frame tileid="150" duration="130" />
   <frame tileid="151" duration="130" />
   <frame tileid="152" duration="130" />
   <frame tileid="153" duration="130" />
   <frame tileid="154" duration="130" />
   <frame tileid="155" duration="130" />
   <frame tileid="156" duration="130" />
   <frame tileid="157" duration="130" />
  </animation>
 </tile>
 <tile id="158" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="158" duration="130" />
   <frame tileid="159" duration="130" />
   <frame tileid="160" duration="130" />
   <frame tileid="161" duration="130" />
   <frame tileid="162" duration="130" />
   <frame tileid="163" duration="130" />
   <frame tileid="164" duration="130" />
   <frame tileid="165" duration="130" />
  </animation>
 </tile>
 <tile id="166" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="166" duration="130" />
   <frame tileid="167" duration="130" />
   <frame tileid="168" duration="130" />
   <frame tileid="169" duration="130" />
   <frame tileid="170" duration="130" />
   <frame tileid="171" duration="130" />
   <frame tileid="172" duration="130" />
   <frame tileid="173" duration="130" />
  </animation>
 </tile>
 <tile id="174" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="174" duration="130" />
   <frame tileid="175" duration="130" />
   <frame tileid="176" duration="130" />
   <frame tileid="177" duration="130" />
   <frame tileid="178" duration="130" />
   <frame tileid="179" duration="130" />
   <frame tileid="180" duration="130" />
   <frame tileid="181" duration="130" />
  </animation>
 </tile>
 <tile id="251">
  <animation>
   <frame tileid="251" duration="150" />
   <frame tileid="256" duration="150" />
   <frame tileid="261" duration="150" />
   <frame tileid="266" duration="150" />
   <frame tileid="271" duration="150" />
   <frame tileid="276" duration="150" />
   <frame tileid="441" duration="150" />
   <frame tileid="448" duration="150" />
  </animation>
 </tile>
 <tile id="252">
  <animation>
   <frame tileid="252" duration="150" />
   <frame tileid="257" duration="150" />
   <frame tileid="262" duration="150" />
   <frame tileid="267" duration="150" />
   <frame tileid="272" duration="150" />
   <frame tileid="277" duration="150" />
   <frame tileid="442" duration="150" />
   <frame tileid="449" duration="150" />
  </animation>
 </tile>
 <tile id="253">
  <animation>
   <frame tileid="253" duration="150" />
   <frame tileid="258" duration="150" />
   <frame tileid="263" duration="150" />
   <frame tileid="268" duration="150" />
   <frame tileid="273" duration="150" />
   <frame tileid="278" duration="150" />
   <frame tileid="443" duration="150" />
   <frame tileid="450" duration="150" />
  </animation>
 </tile>
 <tile id="254">
  <animation>
   <frame tileid="254" duration="150" />
   <frame tileid="259" duration="150" />
   <frame tileid="264" duration="150" />
   <frame tileid="269" duration="150" />
   <frame tileid="274" duration="150" />
   <frame tileid="279" duration="150" />
   <frame tileid="444" duration="150" />
   <frame tileid="451" duration="150" />
  </animation>
 </tile>
 <tile id="255">
  <animation>
   <frame tileid="255" duration="150" />
   <frame tileid="260" duration="150" />
   <frame tileid="265" duration="150" />
   <frame tileid="270" duration="150" />
   <frame tileid="275" duration="150" />
   <frame tileid="280" duration="150" />
   <frame tileid="445" duration="150" />
   <frame tileid="452" duration="150" />
  </animation>
 </tile>
 <tile id="283">
  <animation>
   <frame tileid="283" duration="150" />
   <frame tileid="288" duration="150" />
   <frame tileid="293" duration="150" />
   <frame tileid="298" duration="150" />
   <frame tileid="303" duration="150" />
   <frame tileid="308" duration="150" />
   <frame tileid="473" duration="150" />
   <frame tileid="480" duration="150" />
  </animation>
 </tile>
 <tile id="284">
  <animation>
   <frame tileid="284" duration="150" />
   <frame tileid="289" duration="150" />
   <frame tileid="294" duration="150" />
   <frame tileid="299" duration="150" />
   <frame tileid="304" duration="150" />
   <frame tileid="309" duration="150" />
   <frame tileid="474" duration="150" />
   <frame tileid="481" duration="150" />
  </animation>
 </tile>
 <tile id="285">
  <animation>
   <frame tileid="285" duration="150" />
   <frame tileid="290" duration="150" />
   <frame tileid="295" duration="150" />
   <frame tileid="300" duration="150" />
   <frame tileid="305" duration="150" />
   <frame tileid="310" duration="150" />
   <frame tileid="475" duration="150" />
   <frame tileid="482" duration="150" />
  </animation>
 </tile>
 <tile id="286">
  <animation>
   <frame tileid="286" duration="150" />
   <frame tileid="291" duration="150" />
   <frame tileid="296" duration="150" />
   <frame tileid="301" duration="150" />
   <frame tileid="306" duration="150" />
   <frame tileid="311" duration="150" />
   <frame tileid="476" duration="150" />
   <frame tileid="483" duration="150" />
  </animation>
 </tile>
 <tile id="287">
  <animation>
   <frame tileid="287" duration="150" />
   <frame tileid="292" duration="150" />
   <frame tileid="297" duration="150" />
   <frame tileid="302" duration="150" />
   <frame tileid="307" duration="150" />
   <frame tileid="312" duration="150" />
   <frame tileid="477" duration="150" />
   <frame tileid="484" duration="150" />
  </animation>
 </tile>
 <tile id="313">
  <animation>
   <frame tileid="313" duration="600" />
   <frame tileid="314" duration="600" />
  </animation>
 </tile>
 <tile id="315">
  <animation>
   <frame tileid="315" duration="150" />
   <frame tileid="320" duration="150" />
   <frame tileid="325" duration="150" />
   <frame tileid="330" duration="150" />
   <frame tileid="335" duration="150" />
   <frame tileid="340" duration="150" />
   <frame tileid="505" duration="150" />
   <frame tileid="512" duration="150" />
  </animation>
 </tile>
 <tile id="316">
  <animation>
   <frame tileid="316" duration="150" />
   <frame tileid="321" duration="150" />
   <frame tileid="326" duration="150" />
   <frame tileid="331" duration="150" />
   <frame tileid="336" duration="150" />
   <frame tileid="341" duration="150" />
   <frame tileid="506" duration="150" />
   <frame tileid="513" duration="150" />
  </animation>
 </tile>
 <tile id="317">
  <animation>
   <frame tileid="317" duration="150" />
   <frame tileid="322" duration="150" />
   <frame tileid="327" duration="150" />
   <frame tileid="332" duration="150" />
   <frame tileid="337" duration="150" />
   <frame tileid="342" duration="150" />
   <frame tileid="507" duration="150" />
   <frame tileid="514" duration="150" />
  </animation>
 </tile>
 <tile id="318">
  <animation>
   <frame tileid="318" duration="150" />
   <frame tileid="323" duration="150" />
   <frame tileid="328" duration="150" />
   <frame tileid="333" duration="150" />
   <frame tileid="338" duration="150" />
   <frame tileid="343" duration="150" />
   <frame tileid="508" duration="150" />
   <frame tileid="515" duration="150" />
  </animation>
 </tile>
 <tile id="319">
  <animation>
   <frame tileid="319" duration="150" />
   <frame tileid="324" duration="150" />
   <frame tileid="329" duration="150" />
   <frame tileid="334" duration="150" />
   <frame tileid="339" duration="150" />
   <frame tileid="344" duration="150" />
   <frame tileid="509" duration="150" />
   <frame tileid="516" duration="150" />
  </animation>
 </tile>
 <tile id="345">
  <animation>
   <frame tileid="345" duration="600" />
   <frame tileid="346" duration="600" />
  </animation>
 </tile>
 <tile id="347">
  <animation>
   <frame tileid="347" duration="150" />
   <frame tileid="352" duration="150" />
   <frame tileid="357" duration="150" />
   <frame tileid="362" duration="150" />
   <frame tileid="367" duration="150" />
   <frame tileid="372" duration="150" />
   <frame tileid="537" duration="150" />
   <frame tileid="544" duration="150" />
  </animation>
 </tile>
 <tile id="348">
  <animation>
   <frame tileid="348" duration="150" />
   <frame tileid="353" duration="150" />
   <frame tileid="358" duration="150" />
   <frame tileid="363" duration="150" />
   <frame tileid="368" duration="150" />
   <frame tileid="373" duration="150" />
   <frame tileid="538" duration="150" />
   <frame tileid="545" duration="150" />
  </animation>
 </tile>
 <tile id="349">
  <animation>
   <frame tileid="349" duration="150" />
   <frame tileid="354" duration="150" />
   <frame tileid="359" duration="150" />
   <frame tileid="364" duration="150" />
   <frame tileid="369" duration="150" />
   <frame tileid="374" duration="150" />
   <frame tileid="539" duration="150" />
   <frame tileid="546" duration="150" />
  </animation>
 </tile>
 <tile id="350">
  <animation>
   <frame tileid="350" duration="150" />
   <frame tileid="355" duration="150" />
   <frame tileid="360" duration="150" />
   <frame tileid="365" duration="150" />
   <frame tileid="370" duration="150" />
   <frame tileid="375" duration="150" />
   <frame tileid="540" duration="150" />
   <frame tileid="547" duration="150" />
  </animation>
 </tile>
 <tile id="351">
  <animation>
   <frame tileid="351" duration="150" />
   <frame tileid="356" duration="150" />
   <frame tileid="361" duration="150" />
   <frame tileid="366" duration="150" />
   <frame tileid="371" duration="150" />
   <frame tileid="376" duration="150" />
   <frame tileid="541" duration="150" />
   <frame tileid="548" duration="150" />
  </animation>
 </tile>
 <tile id="377">
  <animation>
   <frame tileid="377" duration="140" />
   <frame tileid="378" duration="140" />
   <frame tileid="446" duration="140" />
   <frame tileid="447" duration="140" />
   <frame tileid="467" duration="140" />
   <frame tileid="468" duration="140" />
   <frame tileid="469" duration="140" />
   <frame tileid="470" duration="140" />
  </animation>
 </tile>
 <tile id="379">
  <animation>
   <frame tileid="379" duration="150" />
   <frame tileid="384" duration="150" />
   <frame tileid="389" duration="150" />
   <frame tileid="394" duration="150" />
   <frame tileid="399" duration="150" />
   <frame tileid="404" duration="150" />
   <frame tileid="569" duration="150" />
   <frame tileid="576" duration="150" />
  </animation>
 </tile>
 <tile id="380">
  <animation>
   <frame tileid="380" duration="150" />
   <frame tileid="385" duration="150" />
   <frame tileid="390" duration="150" />
   <frame tileid="395" duration="150" />
   <frame tileid="400" duration="150" />
   <frame tileid="405" duration="150" />
   <frame tileid="570" duration="150" />
   <frame tileid="577" duration="150" />
  </animation>
 </tile>
 <tile id="381">
  <animation>
   <frame tileid="381" duration="150" />
   <frame tileid="386" duration="150" />
   <frame tileid="391" duration="150" />
   <frame tileid="396" duration="150" />
   <frame tileid="401" duration="150" />
   <frame tileid="406" duration="150" />
   <frame tileid="571" duration="150" />
   <frame tileid="578" duration="150" />
  </animation>
 </tile>
 <tile id="382">
  <animation>
   <frame tileid="382" duration="150" />
   <frame tileid="387" duration="150" />
   <frame tileid="392" duration="150" />
   <frame tileid="397" duration="150" />
   <frame tileid="402" duration="150" />
   <frame tileid="407" duration="150" />
   <frame tileid="572" duration="150" />
   <frame tileid="579" duration="150" />
  </animation>
 </tile>
 <tile id="383">
  <animation>
   <frame tileid="383" duration="150" />
   <frame tileid="388" duration="150" />
   <frame tileid="393" duration="150" />
   <frame tileid="398" duration="150" />
   <frame tileid="403" duration="150" />
   <frame tileid="408" duration="150" />
   <frame tileid="573" duration="150" />
   <frame tileid="580" duration="150" />
  </animation>
 </tile>
 <tile id="409">
  <animation>
   <frame tileid="409" duration="140" />
   <frame tileid="410" duration="140" />
   <frame tileid="478" duration="140" />
   <frame tileid="479" duration="140" />
   <frame tileid="499" duration="140" />
   <frame tileid="500" duration="140" />
   <frame tileid="501" duration="140" />
   <frame tileid="502" duration="140" />
  </animation>
 </tile>
 <tile id="511">
  <animation>
   <frame tileid="511" duration="220" />
   <frame tileid="525" duration="220" />
   <frame tileid="526" duration="220" />
   <frame tileid="527" duration="220" />
   <frame tileid="528" duration="220" />
  </animation>
 </tile>
 <tile id="529">
  <animation>
   <frame tileid="529" duration="220" />
   <frame tileid="532" duration="220" />
   <frame tileid="557" duration="220" />
   <frame tileid="586" duration="220" />
  </animation>
 </tile>
 <tile id="530">
  <animation>
   <frame tileid="530" duration="220" />
   <frame tileid="533" duration="220" />
   <frame tileid="558" duration="220" />
   <frame tileid="587" duration="220" />
  </animation>
 </tile>
 <tile id="531">
  <animation>
   <frame tileid="531" duration="220" />
   <frame tileid="534" duration="220" />
   <frame tileid="559" duration="220" />
   <frame tileid="588" duration="220" />
  </animation>
 </tile>
 <tile id="561">
  <animation>
   <frame tileid="561" duration="220" />
   <frame tileid="564" duration="220" />
   <frame tileid="589" duration="220" />
   <frame tileid="618" duration="220" />
  </animation>
 </tile>
 <tile id="563">
  <animation>
   <frame tileid="563" duration="220" />
   <frame tileid="566" duration="220" />
   <frame tileid="591" duration="220" />
   <frame tileid="620" duration="220" />
  </animation>
 </tile>
 <tile id="593">
  <animation>
   <frame tileid="593" duration="220" />
   <frame tileid="596" duration="220" />
   <frame tileid="621" duration="220" />
   <frame tileid="650" duration="220" />
  </animation>
 </tile>
 <tile id="594">
  <animation>
   <frame tileid="594" duration="220" />
   <frame tileid="597" duration="220" />
   <frame tileid="622" duration="220" />
   <frame tileid="651" duration="220" />
  </animation>
 </tile>
 <tile id="595">
  <animation>
   <frame tileid="595" duration="220" />
   <frame tileid="598" duration="220" />
   <frame tileid="623" duration="220" />
   <frame tileid="652" duration="220" />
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
   <wangtile tileid="53" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="54" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>
