import type { Feature } from '#platform/feature.ts';
import { handle } from '#platform/http/route.ts';
import { NO_JUDGE } from '#platform/models/index.ts';
import type { Platform } from '#platform/platform.ts';
import * as contracts from '#shared/contracts/url-checks/url-checks.ts';
import { found } from '#shared/errors.ts';
import { findBrowser, NO_BROWSER } from './find-browser.ts';
import { latestRuns, requireRun, screenshotOf } from './history.ts';
import { activeRun, checkJob, runDueChecks, startRun } from './runs.ts';
import { sendToReview } from './send-to-review.ts';
import {
  checkReachable,
  checksOf,
  insertService,
  requireCheck,
  requireService,
  saveCheck,
  type Service,
  servicesOf,
  TOPIC,
} from './services.ts';

const { runsInStrip, runsKept } = contracts.URL_CHECK_LIMITS;

function viewOf({ store }: Platform, service: Service): contracts.ServiceView {
  const checks = checksOf(store, service).map(({ service: _service, ...check }) => ({
    ...check,
    serviceId: service.id,
    runs: latestRuns(store, check.id, runsInStrip),
  }));
  return { id: service.id, name: service.name, baseUrl: service.baseUrl, checks };
}

function change({ store, events }: Platform, sql: string, ...values: unknown[]): Promise<void> {
  return store.write((tx) => {
    tx.run(sql, ...values);
    tx.publish(null, TOPIC);
  });
}

export const urlChecks: Feature = {
  jobs: [checkJob],
  schedules: [runDueChecks],
  routes: [
    handle(contracts.listServices, ({ platform, caller }) => ({
      services: servicesOf(platform.store, caller.personId).map((service) => viewOf(platform, service)),
      missing: [
        ...(findBrowser() ? [] : [NO_BROWSER]),
        ...(platform.models.endpoints.judge() ? [] : [NO_JUDGE]),
      ],
    })),

    handle(contracts.addService, ({ platform, caller, body }) => {
      checkReachable(platform, 'baseUrl', body.baseUrl, caller.isOwner ? body.baseUrl : null);
      return platform.store.write((tx) => ({
        id: insertService(tx, caller.personId, body.name, body.baseUrl),
      }));
    }),

    handle(contracts.updateService, ({ platform, caller, params, body }) => {
      const { id } = requireService(platform.store, caller.personId, params.id);
      checkReachable(platform, 'baseUrl', body.baseUrl, caller.isOwner ? body.baseUrl : null);
      return change(
        platform,
        'UPDATE url_services SET name = ?, base_url = ? WHERE id = ?',
        body.name,
        body.baseUrl,
        id,
      );
    }),

    handle(contracts.deleteService, ({ platform, caller, params }) =>
      change(
        platform,
        'DELETE FROM url_services WHERE id = ?',
        requireService(platform.store, caller.personId, params.id).id,
      ),
    ),

    handle(contracts.addCheck, ({ platform, caller, params, body }) =>
      platform.store.write((tx) => ({
        id: saveCheck(platform, tx, requireService(platform.store, caller.personId, params.id), body),
      })),
    ),

    handle(contracts.updateCheck, ({ platform, caller, params, body }) =>
      platform.store.write((tx) => {
        saveCheck(
          platform,
          tx,
          requireCheck(platform.store, caller.personId, params.id).service,
          body,
          params.id,
        );
      }),
    ),

    handle(contracts.deleteCheck, ({ platform, caller, params }) =>
      change(
        platform,
        'DELETE FROM url_checks WHERE id = ?',
        requireCheck(platform.store, caller.personId, params.id).id,
      ),
    ),

    handle(contracts.runCheck, ({ platform, caller, params }) =>
      platform.store.write((tx) => {
        const check = requireCheck(platform.store, caller.personId, params.id);
        return { id: (activeRun(tx, check.id) ?? startRun(platform, tx, check)).id };
      }),
    ),

    handle(contracts.listCheckRuns, ({ platform: { store }, caller, params }) => ({
      runs: latestRuns(store, requireCheck(store, caller.personId, params.id).id, runsKept),
    })),

    handle(contracts.getCheckRun, ({ platform, caller, params }) =>
      requireRun(platform.store, caller.personId, params.id),
    ),

    handle(contracts.getRunScreenshot, ({ platform: { store }, caller, params, reply }) => {
      const screenshot = found(
        screenshotOf(store, requireRun(store, caller.personId, params.id).id),
        'The screenshot',
      );
      return reply.type('image/jpeg').header('cache-control', 'private, no-cache').send(screenshot);
    }),

    handle(contracts.cancelCheckRun, async ({ platform: { store, jobs }, caller, params }) => {
      const { id } = requireRun(store, caller.personId, params.id);
      await jobs.cancel(store.value<number>('SELECT job_id FROM url_runs WHERE id = ?', id)!);
    }),

    handle(contracts.sendRunToReview, ({ platform, caller, params }) =>
      sendToReview(
        platform,
        caller.projectId,
        caller.name,
        requireRun(platform.store, caller.personId, params.id),
      ),
    ),
  ],
};
