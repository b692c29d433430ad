import { handle, type PersonCaller } from '#platform/http/route.ts';
import type { Schedule } from '#platform/jobs/job.ts';
import type { Platform } from '#platform/platform.ts';
import type { Tx } from '#platform/store/tx.ts';
import {
  downloadCertificate,
  getSharing,
  setCertificate,
  setSharing,
} from '#shared/contracts/access/sharing.ts';
import { found } from '#shared/errors.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { recordAudit } from '../audit.ts';
import { ownCredentials, sealed, uploadedFingerprint, uploadedSetting } from './certificates.ts';
import { sharingOf, sharingSetting } from './sharing.ts';

/** Saves a change to how others reach the workstation, with its entry in the audit trail. */
export function saveChange(
  platform: Platform,
  caller: PersonCaller,
  action: string,
  save: (tx: Tx) => void,
): Promise<void> {
  return platform.store.write((tx) => {
    save(tx);
    recordAudit(tx, { projectId: null, kind: 'settings', actor: caller.name, action });
    tx.publish(null, 'sharing');
  });
}

export const sharingRoutes = [
  handle(getSharing, ({ platform }) => sharingOf(platform).state()),

  handle(setSharing, async ({ platform, caller, body: { isOn, port } }) => {
    const sharing = sharingOf(platform);
    await (isOn ? sharing.open(port) : sharing.close());
    await saveChange(platform, caller, `Turned sharing ${isOn ? 'on' : 'off'}`, (tx) =>
      sharingSetting.save(tx, { isOn, port: port ?? sharingSetting.read(tx).port }),
    );
    return sharing.state();
  }),

  handle(setCertificate, async ({ platform, caller, body: { own, startedFrom } }) => {
    const pair = own && sealed(platform, ownCredentials(own, 'uploaded'));
    const action = own ? "Installed the team's own certificate" : 'Went back to the generated certificate';
    await saveChange(platform, caller, action, (tx) => {
      refuseIfChanged(startedFrom, { fingerprint: uploadedFingerprint(tx) }, 'The certificate');
      uploadedSetting.save(tx, pair);
    });
    await sharingOf(platform).refreshCertificate();
    return sharingOf(platform).state();
  }),

  handle(downloadCertificate, ({ platform, reply }) => {
    const pem = found(sharingOf(platform).trustedCertificate(), 'The certificate');
    return reply
      .type('application/x-pem-file')
      .header('content-disposition', 'attachment; filename="assay-certificate.crt"')
      .send(pem);
  }),
];

export const keepCertificateCurrent: Schedule = {
  name: 'keep the certificate current',
  everyMs: 20_000,
  run: (platform) => sharingOf(platform).refreshCertificate(),
};
