<!-- Only the model's own clip is frozen in people.jsonl, since retargeting may get better. -->
<scene version="1">
  <model id="own" file="../faults/rigs/rig_own_clips.gltf"/>
  <model id="avatar" file="../faults/rigs/rig_vroid.vrm">
    <clips file="../faults/rigs/rig_own_clips.gltf"><map bone="J_Bip_C_Neck"/></clips>
    <map bone="J_Bip_C_Head" source="head"/>
  </model>
  <model id="card" file="../faults/gltf/morph_default.gltf"/>
  <actor id="ada" model="own"><play clip="Walk" loop="true"/></actor>
  <actor id="ben" model="avatar" position="2 0 0"><play clip="Walk"/><play clip="wave" start="1"/></actor>
  <actor id="sign" model="card" position="-2 0 0" hide="quad"/>
</scene>
