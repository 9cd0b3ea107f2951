# A convoy through Truck Town, from the Godot demo projects: west along the main street, over its
# bridge, across the square, down the southern hillside and out over the plain. `town` is a link that
# the test makes to the level's folder.
tread: 1
duration: 60

level:
  - {mesh: town/town_model.gltf}

entities:
  - name: buggy
    preset: buggy
    position: [27, 14.5]
    heading_deg: 269
    inputs:
      - {at: 0, throttle: 0.25}
      - {at: 5, throttle: 0, brake: 0.05}
      - {at: 7, throttle: 0.1, brake: 0}
      - {at: 9.3, steer: -0.8}
      - {at: 10.5, steer: 0}
      - {at: 25, throttle: 0.25, steer: -0.1}

  - name: tank
    preset: tank
    position: [35.48, 8.673, 14.34]
    heading_deg: 269
    inputs:
      - {at: 0, brake: 1}
      - {at: 6, throttle: 0.55, brake: 0}
      - {at: 12, throttle: 0, brake: 0.18}
      - {at: 14, throttle: 0.2, brake: 0}
      - {at: 14.4, steer: -0.9}
      - {at: 16.9, steer: 0}
      - {at: 32, throttle: 0.5, steer: -0.1}
