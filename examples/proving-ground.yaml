# A proving ground for vehicles, inside a banked oval. Play it with `make play`.
# Each named trigger is a place in the sandbox's menu.
tread: 1
duration: 60

# These grip as pavement does. The sandbox colours them by name.
materials: {tarmac: {}, white: {}, orange: {}, yellow: {}, red: {}, teal: {}, blue: {}}

level:
  - {hills: [2400, 0.001, 2400], cells: 60, position: [0, -0.03, 0], material: light_brush}
  - {box: [144, 1, 230], position: [0, -0.5, 0]}

  - {mesh: meshes/oval.obj}
  - {name: Banked oval, trigger: true, box: [6, 0.03, 7], position: [82, 0.04, 40]}

  # A jump onto a table, and down its far side.
  - {name: Jump, trigger: true, box: [6, 0.03, 7], position: [0, 0.015, 62]}
  - {ramp: [9, 2, 12], position: [0, 1, 14], material: orange}
  - {box: [9, 1.6, 12], position: [0, 0.8, 2], material: white}
  - {ramp: [9, 1.6, 26], position: [0, 0.8, -17], heading_deg: 180, material: orange}

  # Kerbs of 0.1, 0.2 and 0.3 m, then logs, then bumps that twist the axles.
  - {name: Kerbs, trigger: true, box: [6, 0.03, 7], position: [-19, 0.015, 62]}
  - {box: [8, 0.1, 4], position: [-19, 0.05, 48], material: yellow}
  - {box: [8, 0.2, 4], position: [-19, 0.1, 39], material: yellow}
  - {box: [8, 0.3, 4], position: [-19, 0.15, 30], material: yellow}
  - &log {cylinder: [1.2, 8, 1.2], roll_deg: 90, position: [-19, -0.4, 18], material: red}
  - {<<: *log, position: [-19, -0.4, 15], material: white}
  - {<<: *log, position: [-19, -0.4, 12]}
  - {<<: *log, position: [-19, -0.4, 9], material: white}
  - &bump {sphere: [4, 1.4, 5], position: [-20.6, -0.25, -2], material: teal}
  - {<<: *bump, position: [-17.4, -0.25, -6]}
  - {<<: *bump, position: [-20.6, -0.25, -10]}
  - {<<: *bump, position: [-17.4, -0.25, -14]}
  - {<<: *bump, position: [-20.6, -0.25, -18]}

  # Slopes of 11°, 22° and 31° to a deck 6 m high, and a long way down.
  - {name: Slopes, trigger: true, box: [6, 0.03, 7], position: [-48, 0.015, 62]}
  - {ramp: [8, 6, 30], position: [-56, 3, 15], material: teal}
  - {ramp: [8, 6, 15], position: [-48, 3, 7.5], material: yellow}
  - {ramp: [8, 6, 10], position: [-40, 3, 5], material: red}
  - {box: [24, 6, 16], position: [-48, 3, -8], material: white}
  - {ramp: [24, 6, 40], position: [-48, 3, -36], heading_deg: 180, material: blue}

  - {name: Ice, trigger: true, box: [6, 0.03, 7], position: [46, 0.015, 72]}
  - {cylinder: [46, 0.04, 46], position: [46, 0, 36], sides: 64, material: ice}

  # Platforms: a turntable, a ferry between two docks, and a lift.
  - {name: Platforms, trigger: true, box: [6, 0.03, 7], position: [46, 0.015, 4]}
  - {name: turntable, cylinder: [18, 0.2, 18], position: [46, 0, -14], spin_deg: 25, material: blue}
  - {ramp: [9, 2, 12], position: [46, 1, -34], material: white}
  - name: ferry
    box: [9, 0.4, 12]
    position: [46, 1.8, -46.05]
    material: orange
    path: {points: [[46, 1.8, -46.05], [46, 1.8, -75.95]], speed: 5, pause: 3}
  - {ramp: [9, 2, 12], position: [46, 1, -88], heading_deg: 180, material: white}
  - name: lift
    box: [7, 0.2, 12]
    position: [62, 0, -46]
    material: yellow
    path: {points: [[62, 0, -46], [62, 7, -46]], speed: 1.5, pause: 4}

  # Hills, beyond the oval.
  - {name: Hills, trigger: true, box: [6, 0.03, 7], position: [-105, 0, 0], heading_deg: 270}
  - &hill {sphere: [110, 40, 130], sides: 64, position: [-165, -12, 0], material: dirt}
  - {<<: *hill, sphere: [200, 90, 200], position: [-235, -26, -110], material: light_brush}
  - {<<: *hill, sphere: [170, 70, 190], position: [-230, -22, 110], material: light_brush}
  - {<<: *hill, sphere: [420, 150, 300], position: [-110, -40, -390], material: heavy_brush}
  - {<<: *hill, sphere: [380, 120, 300], position: [190, -34, -370], material: light_brush}
  - {<<: *hill, sphere: [260, 100, 420], position: [300, -30, 20], material: heavy_brush}

entities:
  - {name: buggy, preset: buggy, position: [0, 84]}
  - {name: sedan, preset: sedan, position: [6, 76]}
  - {name: tank, preset: tank, position: [-9, 70]}
  - {name: truck, preset: truck, position: [11.5, 69]}
  - {name: runner, type: character, position: [-3.5, 79]}

  # Circles on the ice until someone takes the wheel.
  - name: skater
    preset: buggy
    position: [38, 36]
    inputs: [{at: 0, throttle: 0.12, steer: 0.75}]

  # Things to hit: a wall of crates behind the jump, a slalom, and a ball.
  - &crate {preset: crate, set: {mass: 12, parts: {extent: [1.2, 1.2, 1.2], offset: [0, 0.6, 0]}}, position: [-2.6, 0, -62]}
  - {<<: *crate, position: [-1.3, 0, -62]}
  - {<<: *crate, position: [0, 0, -62]}
  - {<<: *crate, position: [1.3, 0, -62]}
  - {<<: *crate, position: [2.6, 0, -62]}
  - {<<: *crate, position: [-1.95, 1.2, -62]}
  - {<<: *crate, position: [-0.65, 1.2, -62]}
  - {<<: *crate, position: [0.65, 1.2, -62]}
  - {<<: *crate, position: [1.95, 1.2, -62]}
  - {<<: *crate, position: [-1.3, 2.4, -62]}
  - {<<: *crate, position: [0, 2.4, -62]}
  - {<<: *crate, position: [1.3, 2.4, -62]}
  - {<<: *crate, position: [-0.65, 3.6, -62]}
  - {<<: *crate, position: [0.65, 3.6, -62]}
  - {preset: barrel, position: [16, 50]}
  - {preset: barrel, position: [16, 32]}
  - {preset: barrel, position: [16, 14]}
  - {preset: barrel, position: [16, -4]}
  - {preset: barrel, position: [16, -22]}
  - {preset: barrel, position: [16, -40]}
  - {preset: barrel, position: [16, -58]}
  - {name: ball, preset: ball, set: {mass: 15, parts: {radius: 1.3, offset: [0, 1.3, 0]}}, position: [9, 44]}
