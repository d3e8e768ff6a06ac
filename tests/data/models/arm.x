xof 0303txt 0032
// Left-handed. The same arm as arm.dae, in metres with Y up; its forearm slides 1 m along +Z in one second.
AnimTicksPerSecond { 30; }
Frame upper {
  FrameTransformMatrix { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;; }
  Frame lower {
    FrameTransformMatrix { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1;; }
  }
  Mesh arm {
    3; 0;0;0;, 0.1;1;0;, 0;2;0;;
    1; 3;0, 1, 2;;
    XSkinMeshHeader { 2; 2; 2; }
    SkinWeights { "upper"; 2; 0, 1; 1, 0.5; 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;; }
    SkinWeights { "lower"; 2; 1, 2; 0.5, 1; 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1;; }
  }
}
AnimationSet slide {
  Animation {
    { lower }
    AnimationKey { 2; 2; 0;3;0, 1, 0;;, 30;3;0, 1, 1;;; }
  }
}
