<scene version="1" fps="24">
  <environment preset="night"/>
  <wall id="room1" points="-3 0 -2.5; 3 0 -2.5; 3 0 2.5; -3 0 2.5" closed="true" height="3.3">
    <door id="door" position="-3 0 1.27"/>
    <window id="window" position="-0.54 0 -2.5"/>
  </wall>
  <floor id="floor1" parent="room1" points="-3 0 -2.5; 3 0 -2.5; 3 0 2.5; -3 0 2.5"/>
  <floor id="landing1" parent="stairs" points="-0.5 0.875 1.4; 0.5 0.875 1.4; 0.5 0.875 2.45; -0.5 0.875 2.45" thickness="0.875"/>
  <actor id="table" model="table" position="-0.6 0 -0.5" euler="0 35 0"/>
  <actor id="chair" model="chair" parent="table" position="0 0 -0.7"/>
  <actor id="chair2" model="chair" parent="table" position="1.18 0 0" euler="0 -90 0"/>
  <actor id="lamp" model="lamp" position="-2.41 0 -1.94"/>
  <actor id="mug" model="mug" parent="table" position="0.37 0.75 -0.26"/>
  <actor id="mara" model="woman" color="#4f8fe0">
    <path>
      <sit id="sit" target="chair" hold="1" until="line3.end+0.6"/>
      <stand id="stand"/>
      <take id="take" target="mug"/>
      <AP id="m1" at="landing1" p0="0.03 0.875 1.99"/>
    </path>
  </actor>
  <actor id="jon" model="man" color="#e8714a">
    <path>
      <AP id="m1" p0="-4.2 0 1.25"/>
      <open id="open" target="door"/>
      <AP id="m2" at="table" p0="-1 0 -0.74" until="mara.m1+0.5" toward="mara"/>
      <sit id="sit" target="chair2"/>
    </path>
    <look target="mara:head" bone="head" start="line3.end" end="mara.m1+0.5"/>
  </actor>
  <stairs id="stairs" position="2.44 0 0.01" euler="0 180 0" steps="5"/>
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
  <camera id="mara_track" lens="24">
    <frame subject="mara" size="full" follow="track"/>
  </camera>
  <camera id="jon_medium" lens="40">
    <frame subject="jon" size="medium" follow="track"/>
  </camera>
  <shot camera="master" start="0"/>
  <shot camera="jon_over_mara" start="line1-0.2"/>
  <shot camera="mara_over_jon" start="line2-0.2"/>
  <shot camera="jon_close" start="line3-0.2"/>
  <shot camera="mara_track" start="line3.end+0.6"/>
  <shot camera="jon_medium" start="mara.m1-1"/>
</scene>
