<!-- A punch shoves a passer-by, who flinches and walks on. Both are tied to the moment she passes. -->
<scene version="1" fps="24">
  <actor id="walker" model="mannequin" color="#4f8fe0">
    <path>
      <AP p0="-4 0 0"/>
      <AP id="passing" p0="0 0 0"/>
      <AP p0="4 0 0"/>
    </path>
    <tentacle id="ponytail" frequency="2" offset="-120" base="5" tip="10" sync="stride" follow="1" count="5" length="0.4" radius="0.035" parent="head" position="0 0.13 -0.07" euler="-150 0 0"/>
    <force time="hit" bone="chest" vector="0 0 8" stiffness="0.8"/>
    <force time="hit" bone="head" vector="0 0 6"/>
    <joint bone="spine" stiffness="0.2" min="-25 -25 -25" max="25 25 25"/>
  </actor>
  <actor id="bully" model="mannequin" position="0 0 -0.98" color="#e8714a">
    <play clip="idle" loop="true"/>
    <play clip="punch" start="hit-0.4"/>
    <look target="walker:head" bone="head"/>
  </actor>
  <cue id="hit" time="walker.passing"/>
</scene>
