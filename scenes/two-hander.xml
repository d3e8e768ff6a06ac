<!-- Two people meet, shake hands and sit down, in five shots whose cuts are tied to what they do. -->
<scene version="1" fps="24">
  <environment azimuth="25" elevation="38" sky="#e3d9cc" ground="#b7a88f" grid="false"/>
  <actor id="table" model="table" position="0 0 -2.2" size="0.9 0.75 0.8"/>
  <actor id="her_chair" model="chair" parent="table" position="-1.05 0 0.1" euler="0 65 0"/>
  <actor id="his_chair" model="chair" parent="table" position="1.05 0 0.1" euler="0 -65 0"/>
  <actor id="her_tea" model="mug" parent="table" position="-0.28 0.75 0.15"/>
  <actor id="his_tea" model="mug" parent="table" position="0.3 0.75 0.05"/>
  <actor id="lime" model="tree" position="-2.6 0 -6"/>
  <actor id="ash" model="tree" position="7 0 -0.2"/>
  <actor id="elm" model="tree" position="-7.5 0 -0.2"/>

  <actor id="guest" model="woman" color="#4f8fe0" expression="happy">
    <path>
      <AP p0="-5.5 0 -1"/>
      <AP id="meet" p0="-0.5 0 0" toward="host.meet" hold="2"/>
      <greet id="shake" target="host.meet"/>
      <sit id="down" target="her_chair" hold="2"/>
    </path>
    <look target="host:head" bone="head" end="guest.shake"/>
    <look target="host:head" bone="head" start="guest.down.beat"/>
  </actor>
  <actor id="host" model="man" color="#e8714a" expression="happy">
    <path>
      <AP p0="3 0 -1" time="1.2"/>
      <AP id="meet" p0="0.5 0 0" time="guest.meet"/>
      <sit id="down" target="his_chair"/>
    </path>
    <play clip="wave" start="0.3"/>
    <look target="guest:head" bone="head" end="guest.shake"/>
    <look target="guest:head" bone="head" start="host.down.beat"/>
  </actor>

  <camera id="dolly" lens="30">
    <path face="none" cruise="1">
      <AP p0="-3.5 1.3 6"/>
      <AP p0="0 1.2 4.8" time="guest.meet"/>
    </path>
    <look target="guest" lag="0.4"/>
  </camera>
  <camera id="onHost" position="-2.1 1.6 1" lens="50" shake="0.3"><look target="host:head" lag="0.2"/></camera>
  <camera id="onGuest" position="2.1 1.65 1" lens="50" shake="0.3" seed="1"><look target="guest:head" lag="0.2"/></camera>
  <camera id="both" position="0 1.4 5" euler="-1.5 0 0">
    <key time="guest.shake.beat-1" lens="40" ease="smooth"/>
    <key time="guest.shake.leave" lens="68"/>
  </camera>
  <camera id="seated" position="0 1.4 4.2" euler="-4.5 0 0">
    <key time="guest.down-1" lens="32" ease="smooth"/>
    <key time="guest.down.leave" lens="56"/>
  </camera>
  <shot camera="dolly" start="0" name="Arrival"/>
  <shot camera="onHost" start="guest.meet-0.3" name="The host"/>
  <shot camera="onGuest" start="guest.meet+0.9" name="The guest"/>
  <shot camera="both" start="guest.shake" name="The handshake"/>
  <shot camera="seated" start="guest.shake.leave+0.3" name="They sit"/>
</scene>
