<!-- Marks ride on the furniture. Move or turn the table, the stairs or the door, and every route and time follows. -->
<scene version="1" fps="24">
  <environment azimuth="-150" elevation="52" ambient="#b8b4b0" grid="false"/>

  <wall id="room" points="-3.5 0 -2.75; 3.5 0 -2.75; 3.5 0 2.75; -3.5 0 2.75" closed="true" height="3.6" color="#e6dcc8">
    <door id="front" position="-3.5 0 -1.4" color="#7c9a92">
      <key time="jon.knock+0.3" ease="smooth" angle="0"/>
      <key time="jon.knock.leave" angle="95"/>
    </door>
    <window position="-1.3 0 -2.75" width="1.6" height="1.4"/>
    <window position="-3.5 0 1.2" height="1.4"/>
  </wall>
  <floor id="boards" parent="room" points="-3.5 0 -2.75; 3.5 0 -2.75; 3.5 0 2.75; -3.5 0 2.75"/>
  <stairs id="stair" position="2.94 0 0.75" euler="0 180 0" steps="8"/>
  <floor id="landing" parent="stair" points="-0.5 1.4 2.24; 2.4 1.4 2.24; 2.4 1.4 3.44; -0.5 1.4 3.44" thickness="1.4" color="#c29466"/>

  <actor id="dining" position="-0.4 0 -0.1"/>
  <actor id="top" model="table" parent="dining" size="1.6 0.75 0.85"/>
  <actor id="her_chair" model="chair" parent="dining" position="0.35 0 -0.65"/>
  <actor id="his_chair" model="chair" parent="dining" position="-0.35 0 0.65" euler="0 180 0"/>
  <actor id="tea" model="mug" parent="top" position="0.4 0.75 -0.2"/>
  <actor id="wine" model="bottle" parent="top" position="-0.1 0.75 0"/>
  <actor id="diary" model="book" parent="top" position="-0.5 0.75 0.15" euler="0 20 0"/>
  <actor id="couch" model="sofa" position="0 0 2.2" euler="0 180 0" color="#b5654a"/>
  <actor id="books" model="shelf" position="-3.26 0 0" euler="0 90 0" size="0.8 1.8 0.32"/>
  <actor id="light" model="lamp" position="-2.95 0 2.25"/>
  <actor id="lime" model="tree" position="-3 0 -5.5"/>

  <actor id="jon" model="mannequin" color="#3d6fc8">
    <path>
      <AP at="front" p0="0.6 0 -3.5"/>
      <AP id="knock" at="front" p0="0 0 -0.7" hold="1.2"/>
      <AP id="beside" at="top" p0="1.25 0 0.5" toward="mara.waits" until="mara.upstairs"/>
      <AP id="follows" at="stair" p0="0.9 0 -0.6" toward="mara.upstairs"/>
    </path>
    <look target="mara:head" bone="head" start="jon.beside-1"/>
  </actor>
  <actor id="mara" model="mannequin" color="#c8553d" scale="0.95">
    <path>
      <AP id="waits" at="top" p0="1.3 0 -0.5" toward="front" until="jon.beside+1"/>
      <AP id="upstairs" at="stair" p0="1.6 1.4 2.8" toward="jon.beside" hold="3"/>
    </path>
  </actor>

  <camera id="master" position="-1.6 2.3 4.6" euler="-17 -12 0" lens="20"/>
  <camera id="on_stairs" position="0.3 2.5 4.3" lens="30">
    <look target="mara:chest" lag="0.3"/>
  </camera>
  <shot camera="master" start="0" name="Jon comes home"/>
  <shot camera="on_stairs" start="mara.waits.leave+1" name="Mara goes up"/>
</scene>
