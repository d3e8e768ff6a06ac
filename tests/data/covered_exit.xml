<scene version="1" fps="24">
  <environment preset="night"/>
  <wall id="room1" points="-2.8 0 -2.25; 2.95 0 -2.25; 2.95 0 2.5; -2.8 0 2.5" closed="true" height="3.3">
    <door id="door" position="-2.8 0 1.51"/>
    <window id="window" position="-0.54 0 -2.25"/>
  </wall>
  <floor id="floor1" parent="room1" points="-2.8 0 -2.25; 2.95 0 -2.25; 2.95 0 2.5; -2.8 0 2.5"/>
  <floor id="landing1" parent="stairs" points="-0.5 0.875 1.4; 0.5 0.875 1.4; 0.5 0.875 2.7; -0.5 0.875 2.7" thickness="0.875"/>
  <stairs id="stairs" position="2.39 0 0.51" euler="0 180 0" steps="5"/>
  <actor id="table" model="table" position="-0.28 0 0.38"/>
  <actor id="lamp" model="lamp" position="-2.28 0 -1.72"/>
  <actor id="chair" model="chair" parent="table" position="0 0 -0.7"/>
  <actor id="chair2" model="chair" parent="table" position="0 0 0.7" euler="0 180 0"/>
  <actor id="mug" model="mug" parent="table" position="0.36 0.75 -0.24"/>
  <actor id="mara" model="woman" color="#4f8fe0">
    <path>
      <sit id="sit" target="chair" hold="1" until="line3.end+0.5"/>
      <stand id="stand"/>
      <take id="take" target="mug"/>
      <AP id="m1" at="landing1" p0="0.01 0.875 2.21"/>
    </path>
  </actor>
  <actor id="jon" model="man" color="#e8714a">
    <path>
      <AP id="m1" p0="-3.95 0 1.44"/>
      <open id="open" target="door"/>
      <AP id="m2" at="table" p0="-0.97 0 -0.75" until="mara.m1+0.5" toward="mara"/>
      <sit id="sit" target="chair2" hold="2.5"/>
    </path>
    <look target="mara:head" bone="head" start="line3.end" end="mara.m1+0.5"/>
  </actor>
  <light id="light1" parent="table" position="0 2.2 0"/>
  <say id="line1" actor="jon" text="Where were you?" start="jon.m2"/>
  <say id="line2" actor="mara" text="Out. Does it matter?"/>
  <say id="line3" actor="jon" text="It used to."/>
  <camera id="master" lens="20">
    <frame subject="mara" size="wide" time="line1"/>
  </camera>
  <camera id="jon_over_mara" lens="40" fstop="4">
    <frame subject="jon" size="medium" over="mara"/>
  </camera>
  <camera id="jon_close" lens="60" fstop="2.8">
    <frame subject="jon" size="close"/>
  </camera>
  <camera id="mara_over_jon" lens="40" fstop="4">
    <frame subject="mara" size="medium" over="jon"/>
  </camera>
  <camera id="mara_close" lens="60" fstop="2.8">
    <frame subject="mara" size="close"/>
  </camera>
  <shot camera="master" start="0"/>
  <shot camera="jon_over_mara" start="line1-0.2"/>
  <shot camera="mara_over_jon" start="line2-0.2"/>
  <shot camera="jon_close" start="line3-0.2"/>
  <shot camera="master" start="line3.end+0.5"/>
</scene>
