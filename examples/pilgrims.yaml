# People on routes, in hills that are put on the globe. It needs no other file:
#
#   tread run examples/pilgrims.yaml --tracks pilgrims.geojson
#
# The tracks open in any map program. For real ground, replace the hills with {terrain: FILE}.
tread: 1
tick_rate: 10
duration: 600

origin: {latitude: 45.45, longitude: 14.02, geoid_offset: 45}

level:
  - {hills: [1600, 40, 1600], wavelength: 350, cells: 200, material: dirt}

routes:
  circuit:
    loop: true
    points:
      - {latitude: 45.4530, longitude: 14.0200}
      - {latitude: 45.4510, longitude: 14.0255}
      - {latitude: 45.4470, longitude: 14.0235}
      - {latitude: 45.4468, longitude: 14.0160}
      - {latitude: 45.4505, longitude: 14.0145}

entities:
  # Evenly spaced round the circuit, with a runner who passes them two metres to the east.
  - {name: pilgrim, type: human, count: 500, route: {name: circuit, speed: 1.2}}
  - {name: runner, type: human, route: {name: circuit, speed: 3, offset: [2, 0]}}

  # A block that keeps its shape, and sits down when it gets there.
  - name: procession
    type: human
    count: 200
    area: [[-320, 480], [-280, 520]]
    route: {points: [[-150, 200], [0, 0]], formation: keep}
    inputs: [{at: 0, posture: sitting}]

  # From all over the fields to one gate.
  - name: latecomer
    type: human
    count: 100
    area: [[200, -600], [600, -300]]
    route: {points: [[150, -150], [40, -40]], speed: 1.6}
