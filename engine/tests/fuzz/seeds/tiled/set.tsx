<tileset tilewidth="16" tileheight="16" margin="0" spacing="0" columns="2" objectalignment="center">
 <tileoffset x="0" y="0"/><image source="t.gif" trans="ff00ff"/>
 <tile id="1" type="platform"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="2" type="spikes"><objectgroup><object y="8" width="16" height="8"/></objectgroup></tile>
</tileset>
