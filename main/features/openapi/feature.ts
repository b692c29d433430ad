import type { Feature } from '#platform/feature.ts';
import { handle } from '#platform/http/route.ts';
import { getOpenApi } from '#shared/contracts/workstation/openapi.ts';
import { type JsonText, jsonTextOf } from '#shared/json/text.ts';
import { describeApi } from './document.ts';

let document: JsonText | undefined;

export const openapi: Feature = {
  routes: [
    handle(getOpenApi, ({ request }) => (document ??= jsonTextOf(describeApi(request.server.contracts)))),
  ],
};
