import { spawn, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { freePort } from '../../bench/free-port.js';
import { scratchFolder } from '../support/scratch.js';
import { adopt, eventually } from './farm.js';

export const hasSeaweed = !spawnSync('weed', ['version']).error;

/** Starts SeaweedFS with one bucket, `videos`, and gives the variables that lead to it. */
export async function startSeaweed() {
  const folder = scratchFolder();
  const [accessKeyId, secretAccessKey] = ['tester', 'sesame'];
  const credentials = [{ accessKey: accessKeyId, secretKey: secretAccessKey }];
  const identities = [{ name: 'tester', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  const ports = {};
  for (const part of ['master', 'volume', 'filer', 's3']) {
    for (const name of [`${part}.port`, `${part}.port.grpc`]) ports[name] = await freePort();
  }
  const settings = {
    ...{ ...ports, ip: '127.0.0.1', 'ip.bind': '127.0.0.1', dir: folder, s3: true, 's3.config': 's3.json' },
    ...{ 's3.port.iceberg': 0, 'master.telemetry': false, 'master.volumeSizeLimitMB': 64, 'volume.max': 20 },
    ...{ 'filer.localSocket': join(folder, 'filer'), 's3.localSocket': join(folder, 's3') },
  };
  const flags = Object.entries(settings).map(([name, value]) => `-${name}=${value}`);
  adopt(spawn('weed', ['server', ...flags], { cwd: folder, stdio: 'ignore' }));
  const endpoint = `http://127.0.0.1:${ports['s3.port']}`;
  const client = new AwsClient({ accessKeyId, secretAccessKey, service: 's3', region: 'us-east-1', retries: 0 });
  const call = (method, path, body) => client.fetch(`${endpoint}/videos${path}`, { method, body });
  await eventually(async () => (await call('PUT', '').catch(() => undefined))?.ok);
  return {
    env: {
      AWS_ENDPOINT_URL: endpoint,
      AWS_ENDPOINT_URL_S3: '',
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
      AWS_SESSION_TOKEN: '',
    },
    put: (name) => call('PUT', `/farm/${name}`, 'x'),
    list: async () => (await (await call('GET', '?list-type=2')).text()).match(/(?<=<Key>farm\/)[^<]+/g) ?? [],
  };
}
