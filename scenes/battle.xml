<!-- Two armies of 520 close under boulders and volleys of tridents, break ranks and fight. Scrub anywhere: there is nothing to bake. -->
<scene version="1" fps="24" duration="18">
  <environment azimuth="65" elevation="32" sun="#ffe9c8" strength="1.2" sky="#cfdbe4" ground="#8f9560" grid="false"/>

  <crowd id="red" model="boxy_soldier" count="520" columns="40" color="#c23b2e" seed="1" enemy="blue" engage="16" lethality="0.02">
    <path cruise="1.5">
      <AP p0="0 0 -26" speed="1.5"/>
      <AP id="advance" p0="0 0 -21"/>
      <AP p0="0 0 -8"/>
    </path>
  </crowd>
  <crowd id="blue" model="round_soldier" count="520" columns="40" color="#3468c0" seed="2" enemy="red" engage="16" lethality="0.02">
    <path cruise="1.5">
      <AP p0="0 0 26" speed="1.5"/>
      <AP p0="0 0 8"/>
    </path>
  </crowd>

  <actor id="leftCatapult" model="catapult" position="-12 0 -42">
    <play clip="fire" start="loose-0.25" blend="0"/>
  </actor>
  <actor id="middleCatapult" model="catapult" position="0 0 -43">
    <play clip="fire" start="loose+0.15" blend="0"/>
  </actor>
  <actor id="rightCatapult" model="catapult" position="12 0 -42">
    <play clip="fire" start="loose+0.55" blend="0"/>
  </actor>
  <projectile id="leftBoulder" model="boulder" radius="0.45" from="leftCatapult:cup" time="loose" target="-6 0 12" hit="impact+0.7"/>
  <projectile id="middleBoulder" model="boulder" radius="0.45" from="middleCatapult:cup" time="loose+0.4" target="7 0 12" hit="impact+1.3"/>
  <projectile id="rightBoulder" model="boulder" radius="0.45" from="rightCatapult:cup" time="loose+0.8" target="21 0 12" hit="impact"/>
  <projectile id="blueVolley" shape="trident" from="blue" time="impact+1.2" target="10 0 -9" hit="impact+3.4" hidden="true" count="40" width="36" stagger="0.6" spread="5"/>
  <projectile id="redVolley" shape="trident" from="red" time="impact+6.5" target="8 0 9" hit="impact+8.6" hidden="true" count="30" width="40" stagger="0.6" spread="5" seed="3"/>
  <cue id="loose" time="0.8"/>
  <cue id="impact" time="red.advance+1.2"/>

  <camera id="engines" position="19 3.6 -50.5" euler="-3 132 0" lens="26"/>
  <camera id="ranks" position="33 2.6 4" euler="-6 122 0" lens="32" shake="0.4"/>
  <camera id="crane" lens="32">
    <path face="none" cruise="3">
      <AP p0="42 6 -2" speed="0"/>
      <AP p0="38 15 -16" speed="0" time="impact+7"/>
    </path>
    <look target="middle"/>
  </camera>
  <camera id="melee" position="36 4.2 -5" euler="-16 112 0" lens="36" shake="0.7" seed="4"/>
  <actor id="middle" position="10 0 0"/>
  <shot camera="engines" start="0" name="The engines loose"/>
  <shot camera="ranks" start="impact-1.2" name="A boulder lands"/>
  <shot camera="crane" start="impact+2" name="The charge"/>
  <shot camera="melee" start="impact+7" name="Hand to hand"/>
</scene>
