<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="96" columns="32">
 <image source="tiles.png" width="512" height="48"/>
 <tile id="19" type="platform"/>
 <tile id="20" type="ladder">
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="0" width="12" height="16"/></objectgroup>
 </tile>
 <tile id="21" type="Danger">
  <objectgroup draworder="index" id="2"><object id="1" x="3" y="11" width="10" height="5"/></objectgroup>
 </tile>
 <tile id="22" type="Danger">
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="11" width="16" height="5"/></objectgroup>
  <animation><frame tileid="22" duration="200"/><frame tileid="23" duration="200"/><frame tileid="24" duration="200"/></animation>
 </tile>
 <tile id="25" type="Danger"/>
 <tile id="51" type="platform"/>
 <tile id="52" type="ladder">
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="0" width="12" height="16"/></objectgroup>
 </tile>
 <tile id="53" type="Danger">
  <objectgroup draworder="index" id="2"><object id="1" x="3" y="11" width="10" height="5"/></objectgroup>
 </tile>
 <tile id="54" type="Danger">
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="11" width="16" height="5"/></objectgroup>
  <animation><frame tileid="54" duration="200"/><frame tileid="55" duration="200"/><frame tileid="56" duration="200"/></animation>
 </tile>
 <tile id="57" type="Danger"/>
 <tile id="83" type="platform"/>
 <tile id="84" type="ladder">
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="0" width="12" height="16"/></objectgroup>
 </tile>
 <tile id="85" type="Danger">
  <objectgroup draworder="index" id="2"><object id="1" x="3" y="11" width="10" height="5"/></objectgroup>
 </tile>
 <tile id="86" type="Danger">
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="11" width="16" height="5"/></objectgroup>
  <animation><frame tileid="86" duration="200"/><frame tileid="87" duration="200"/><frame tileid="88" duration="200"/></animation>
 </tile>
 <tile id="89" type="Danger"/>
</tileset>
