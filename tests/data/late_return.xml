<scene version="1" fps="24">
  <environment preset="night"/>
  <wall id="room1" points="-4.25 0 -3.6; 3.45 0 -3.6; 3.45 0 3.05; -4.25 0 3.05" closed="true">
    <door id="door" position="-4.25 0 -1.37"/>
    <window id="window" position="0.49 0 -3.6"/>
  </wall>
  <floor id="floor1" parent="room1" points="-4.25 0 -3.6; 3.45 0 -3.6; 3.45 0 3.05; -4.25 0 3.05"/>
  <floor id="landing1" parent="stairs" points="-0.5 0.875 1.4; 0.5 0.875 1.4; 0.5 0.875 2.4; -0.5 0.875 2.4" thickness="0.875"/>
  <actor id="table" model="table" position="0.01 0 0.97" euler="0 35 0"/>
  <actor id="lamp" model="lamp" position="-3.67 0 2.11"/>
  <actor id="chair" model="chair" parent="table" position="-0.23 0 -0.7" euler="0 0 0"/>
  <actor id="chair2" model="chair" parent="table" position="0.12 0 0.7" euler="0 180 0"/>
  <actor id="mug" model="mug" parent="table" position="-0.13 0.75 -0.26"/>
  <actor id="mara" model="child" color="#4f8fe0" legs-color="#35485e" skin="#eebd9c" hair="bob" hair-color="#6b3a22">
    <path>
      <sit id="sit" target="chair" hold="1" until="line3.end"/>
      <take id="take" target="mug"/>
      <AP id="m1" p0="2.54 0 -1.86" hold="0.8" toward="jon"/>
      <AP id="m2" at="landing1" p0="-0.02 0.875 2.22"/>
    </path>
  </actor>
  <actor id="jon" model="man" color="#e8714a">
    <path>
      <AP id="m1" p0="-6 0 -1.8" hold="2"/>
      <open id="open" target="door"/>
      <AP id="m2" at="table" p0="-1.76 0 -0.79" until="mara.m2"/>
      <sit id="sit" target="chair2" hold="3"/>
    </path>
  </actor>
  <stairs id="stairs" position="2.89 0 -0.46" steps="5"/>
  <light id="light1" parent="table" position="0 2.2 0"/>
  <say id="line1" actor="jon" text="Where were you?" start="jon.m2"/>
  <say id="line2" actor="mara" text="Out. Walking, mostly. Since when does it matter to you where I go?"/>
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
  <camera id="mara_full" lens="24">
    <frame subject="mara" size="full" follow="track"/>
  </camera>
  <shot camera="master" start="0"/>
  <shot camera="jon_over_mara" start="line1-0.2"/>
  <shot camera="mara_over_jon" start="line2-0.2"/>
  <shot camera="jon_close" start="line3-0.2"/>
  <shot camera="mara_full" start="mara.take+0.51"/>
  <shot camera="master" start="mara.m2"/>
</scene>
