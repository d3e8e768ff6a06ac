<scene version="1">
  <curve id="vase" points="0 0 0; 0.3 0 0; 0.4 0.4 0; 0.1 0.8 0"/>
  <curve id="bowl" points="0 0 0; 0.4 0 0; 0.5 0.1 0; 0.5 0.3 0"/>
  <surface id="vessel" revolve="vase bowl" segments="4"/>
</scene>
