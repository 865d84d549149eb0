<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="trees" tilewidth="48" tileheight="64" tilecount="2" columns="2">
 <image source="trees.png" width="96" height="64"/>
</tileset>
