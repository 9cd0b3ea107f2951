# A small DIS exercise. Run one half in each of two terminals, and each shows the other's entities:
#
#   tread run examples/exercise.yaml --share 1/2 --dis-listen 127.0.0.1:3001 --dis-send 127.0.0.1:3002
#   tread run examples/exercise.yaml --share 2/2 --dis-listen 127.0.0.1:3002 --dis-send 127.0.0.1:3001
tread: 1
tick_rate: 30
duration: 60
origin: {latitude: 46.75, longitude: 7.6, geoid_offset: 49}
dis: {exercise: 1, site: 10, application: 1}

level:
  - {hills: [1200, 8, 1200], wavelength: 150}

entities:
  - name: tank
    preset: tank
    position: [-150, 0]
    dis: {type: "1:1:0:1", force: friendly, marking: Blue-1}
    inputs: [{at: 0, throttle: 0.3, steer: 0.7}]

  - name: scout
    preset: buggy
    position: [150, 0]
    dis: {force: opposing, marking: Red-1}
    inputs: [{at: 0, throttle: 0.25, steer: -1}]

  # Its members are dealt out to the shares in turn.
  - name: patrol
    type: human
    count: 200
    area: [[-40, 200], [40, 260]]
    dis: {force: friendly, marking: Blue}
    inputs:
      - {at: 0, speed: 1.4}
      - {at: 20, speed: 0, posture: kneeling}
      - {at: 30, speed: 0.3, posture: prone, heading_deg: 45}
      - {at: 45, speed: 3, posture: standing}
