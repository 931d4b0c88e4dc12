<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hall" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="../art/hall_tiles.png" width="128" height="48" />
 <tile id="0" type="solid" />
 <tile id="1" type="solid" />
 <tile id="2" type="solid" />
 <tile id="3" type="solid" />
 <tile id="4" type="solid" />
 <tile id="5" type="solid" />
 <tile id="6" type="solid" />
 <tile id="7" type="solid" />
 <tile id="8" type="solid" />
 <tile id="20" type="solid" />
 <tile id="21" type="solid" />
 <tile id="22" type="solid" />
 <wangsets>
  <wangset name="ground" type="mixed" tile="-1">
   <wangcolor name="earth" color="#7fc648" tile="-1" probability="1" />
  </wangset>
 </wangsets>
</tileset>
