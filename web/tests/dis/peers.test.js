// Our PDUs as tshark and open-dis read them, and those of open-dis as we do.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { on } from 'node:events';
import { test } from 'node:test';
import { promisify } from 'node:util';
import dis from 'open-dis';
import { attitudeOf, degreesApart, eastOf, eulerOf, toCentred, toLocal } from '../support/earth.js';
import { openSocket, startRun } from '../support/exercise.js';
import { PROGRAM, put } from '../support/native.js';

const origin = { latitude: -33.9, longitude: 151.2, geoid_offset: 22 };
// Here the ground is 125 m below the origin's tangent plane, and north has turned by a quarter degree.
const FAR = 40_000;
const globe = new dis.CoordinateConversion();
const xyz = ({ x, y, z }) => [x, y, z];

function near(actual, expected, tolerance, what) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected}`);
}

const human = (name, posture, speed, words) => ({
  given: {
    name,
    type: 'human',
    position: [0, 0],
    heading_deg: 200,
    inputs: [{ at: 0, posture, speed }],
  },
  words,
});
const cast = [
  human('stander', 'standing', 0, 'Upright, standing still (1)'),
  human('walker', 'standing', 1.4, 'Upright, walking (2)'),
  human('runner', 'standing', 3, 'Upright, running (3)'),
  human('kneeler', 'kneeling', 0, 'Kneeling (4)'),
  human('lier', 'prone', 0, 'Prone (5)'),
  human('crawler', 'prone', 0.3, 'Crawling (6)'),
  human('sitter', 'sitting', 0, 'Sitting (10)'),
  human('croucher', 'crouching', 0, 'Crouching (12)'),
];
const jumper = {
  name: 'jumper',
  preset: 'tank',
  position: [FAR, 30, 0],
  heading_deg: 70,
  pitch_deg: 20,
  roll_deg: -35,
  velocity: [12, 3, 0],
  dis: { type: '1:1:13:1:2:3:4', force: 'opposing' },
};

/** Every datagram of a short run. */
async function capture(t, version) {
  const scenario = {
    tread: 1,
    duration: 0.1,
    origin,
    dis: { version, exercise: 3, site: 21, application: 500 },
    level: [{ box: [100, 1, 100], position: [0, -0.5, 0] }],
    entities: [jumper, ...cast.map(({ given }) => given)],
  };
  const socket = await openSocket(t);
  const arrivals = on(socket, 'message');
  const { stdout } = await promisify(execFile)(PROGRAM, [
    ...['run', put('cast.json', JSON.stringify(scenario)), '--json'],
    ...['--dis-send', `127.0.0.1:${socket.address().port}`],
  ]);
  const datagrams = [];
  for await (const [bytes] of arrivals) {
    if (datagrams.push(bytes) === JSON.parse(stdout).dis.sent) return datagrams;
  }
}

function byOpenDis(datagrams) {
  return datagrams.map((bytes) => {
    const pdu = new dis.PduFactory().createPdu(Uint8Array.from(bytes).buffer);
    const { psi, theta, phi } = pdu.entityOrientation;
    return {
      header: [pdu.protocolVersion, pdu.exerciseID, pdu.pduType, pdu.pduLength],
      id: [pdu.entityID.site, pdu.entityID.application, pdu.entityID.entity],
      force: pdu.forceId,
      type: Object.values(pdu.entityType),
      marking: pdu.marking.getMarking().replaceAll('\0', ''),
      location: xyz(pdu.entityLocation),
      velocity: xyz(pdu.entityLinearVelocity),
      euler: [psi, theta, phi],
      algorithm: pdu.deadReckoningParameters.deadReckoningAlgorithm,
      posture: `(${(pdu.entityAppearance >> 16) & 15})`,
      isActive: (pdu.entityAppearance & (1 << 23)) === 0,
    };
  });
}

/** A pcap file of raw IP packets, on loopback to the port of DIS. */
function captureFile(datagrams) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const packets = datagrams.flatMap((bytes) => {
    const size = 28 + bytes.length;
    const ip = words(0x45000000 + size, 0, 0x40110000, 0x7f000001, 0x7f000001).swap32();
    const udp = words(3000 * 0x10001, (8 + bytes.length) << 16).swap32();
    return [words(0, 0, size, size), ip, udp, bytes];
  });
  return Buffer.concat([words(0xa1b2c3d4, 0x40002, 0, 0, 65535, 101), ...packets]);
}

function byTshark(datagrams) {
  const options = ['-n', '-r', put('cast.pcap', captureFile(datagrams)), '-T', 'pdml'];
  const text = execFileSync('tshark', options, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e8 });
  assert.doesNotMatch(text, /_ws\.malformed|_ws\.expert/);
  return text
    .split('<packet>')
    .slice(1)
    .map((packet) => {
      const field = (name, part = 'show') =>
        new RegExp(`name="dis\\.${name}"[^>]* ${part}="([^"]*)"`).exec(packet)?.[1];
      const numbers = (prefix, names) =>
        names.split(' ').map((name) => Number(field(prefix + name)));
      return {
        header: numbers('', 'proto_ver exer_id pdu_type pdu_length'),
        id: numbers('entity_id_', 'site application entity'),
        force: Number(field('force_id')),
        type: numbers(
          '',
          'entityKind entityDomain country category(?:.land)? subcategory specific extra',
        ),
        marking: field('entity_marking'),
        location: numbers('entity_location.', 'x y z'),
        velocity: numbers('entity_linear_velocity.', 'x y z'),
        euler: numbers('entity_orientation.', 'psi theta phi'),
        algorithm: Number(/Dead Reckoning Algorithm: [^"]*\((\d+)\)"/.exec(packet)?.[1]),
        posture: field('appearance.lifeform.Lifeform_state', 'showname'),
        isActive: field('appearance.(?:lifeform|landform).state') === '0',
      };
    });
}

function checkPlace(pdu, x, y, [heading, pitch, roll]) {
  const [ecefX, ecefY, ecefZ] = pdu.location;
  const place = globe.convertDisToLatLongInDegrees({ x: ecefX, y: ecefY, z: ecefZ });
  const expected = eastOf(origin, x);
  near(place.latitude, expected.latitude, 1e-7, 'latitude'); // 1 cm
  near(place.longitude, expected.longitude, 1e-7, 'longitude');
  near(place.altitude, y + origin.geoid_offset, 0.01, 'height');
  attitudeOf(place, pdu.euler).forEach((angle, i) => {
    near(
      degreesApart(angle, [heading + expected.convergence, pitch, roll][i]),
      0,
      0.01,
      `angle ${i}`,
    );
  });
  return place;
}

for (const version of [6, 7]) {
  test(`tshark and open-dis find the place, heading and posture in version ${version}`, async (t) => {
    const datagrams = await capture(t, version);
    for (const pdus of [byOpenDis(datagrams), byTshark(datagrams)]) {
      const from = (name) => pdus.filter(({ marking }) => marking === name);
      const [first] = from('jumper');
      assert.deepEqual(
        [first.header, first.id, first.force, first.type, first.algorithm],
        [[version, 3, 1, 144], [21, 500, 1], 2, [1, 1, 13, 1, 2, 3, 4], 3],
      );
      const place = checkPlace(first, FAR, 30, [70, 20, -35]);
      const turn = (eastOf(origin, FAR).convergence * Math.PI) / 180;
      toLocal(place, first.velocity).forEach((speed, i) => {
        near(speed, [-12 * Math.sin(turn), 12 * Math.cos(turn), -3][i], 0.001, `velocity ${i}`);
      });
      for (const { given, words } of cast) {
        const own = from(given.name);
        checkPlace(own[0], 0, 0, [200, 0, 0]);
        assert.deepEqual(
          [own[0].type[0], own.at(-2).isActive, own.at(-1).isActive],
          [3, true, false],
        );
        const { posture } = own.at(-2);
        assert.ok(posture.endsWith(words) || words.endsWith(posture), `${given.name}: ${posture}`);
      }
    }
  });
}

function encode(number, marking, change) {
  const pdu = new dis.EntityStatePdu();
  pdu.exerciseID = 1;
  Object.assign(pdu.entityID, { site: 8, application: 8, entity: number });
  pdu.marking.setMarking(marking);
  change(pdu);
  const stream = new dis.OutputStream(new ArrayBuffer(1500));
  pdu.encodeToBinary(stream);
  return Buffer.from(stream.toByteArray());
}

test('the PDUs of open-dis become proxies, and bad ones are counted', async (t) => {
  const place = eastOf(origin, FAR);
  const stand = (pdu, attitude) => {
    const [psi, theta, phi] = eulerOf(place, attitude);
    const at = { lat: place.latitude, lon: place.longitude, alt: 100 };
    Object.assign(pdu.entityLocation, globe.getXYZfromLatLonAltDegrees(at));
    Object.assign(pdu.entityOrientation, { psi, theta, phi });
  };
  const tank = encode(1, 'Tank', (pdu) => {
    stand(pdu, [130, -10, 25]);
    Object.assign(pdu.entityType, { entityKind: 1, domain: 1, category: 1 });
    pdu.articulationParameters.push(new dis.ArticulationParameter());
    pdu.numberOfArticulationParameters = 1;
  });
  const hiker = encode(2, 'Hiker', (pdu) => {
    stand(pdu, [0, 0, 0]);
    pdu.protocolVersion = 7;
    pdu.entityType.entityKind = 3;
    pdu.deadReckoningParameters.deadReckoningAlgorithm = 2;
    const [x, y, z] = toCentred(place, [2, 0, 0]);
    Object.assign(pdu.entityLinearVelocity, { x, y, z });
  });
  const bad = [
    tank.subarray(0, 100),
    encode(3, 'Nowhere', () => {}),
    Buffer.from('not a PDU at all'),
  ];

  const own = [{ name: 'own', type: 'human' }];
  const scenario = JSON.stringify({ tread: 1, origin, dis: { timeout: 1800 }, entities: own });
  const run = await startRun(t, put('empty.json', scenario), '--dis-listen', '127.0.0.1:0');
  const socket = await openSocket(t);
  for (const bytes of [...bad, tank, hiker]) socket.send(bytes, run.port, '127.0.0.1');
  const { rows } = await run.untilTick((rows) => rows.has('Tank') && rows.has('Hiker'));
  const { received, ignored } = (await run.stop()).dis;

  const shown = rows.get('Tank');
  xyz(shown).forEach((value, i) => near(value, [FAR, 78, 0][i], 0.01, `coordinate ${i}`));
  near(shown.heading_deg, 130 - place.convergence, 0.01, 'heading');
  near(shown.pitch_deg, -10, 0.01, 'pitch');
  near(shown.roll_deg, 25, 0.01, 'roll');
  const { vx, vz, heading_deg, mode } = rows.get('Hiker');
  near(Math.hypot(vx, vz), 2, 0.001, 'speed');
  near((Math.atan2(vx, -vz) * 180) / Math.PI, -place.convergence, 0.01, 'course');
  near(degreesApart(heading_deg, -place.convergence), 0, 0.01, 'facing');
  assert.deepEqual([shown.mode, mode], ['proxy', 'proxy']);
  assert.deepEqual([received, ignored.short, ignored.malformed, ignored.unknown], [2, 1, 1, 1]);
});
