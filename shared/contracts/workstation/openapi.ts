import * as z from 'zod';
import { contract } from '../route.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export type Content = Record<string, { schema: JsonSchema }>;

export interface Operation {
  operationId: string;
  summary: string;
  tags: string[];
  security: Record<string, string[]>[];
  parameters: { name: string; in: 'path' | 'query'; required: boolean; schema: JsonSchema }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string; description: string };
  paths: Record<string, Record<string, Operation>>;
  components: object;
}

export const getOpenApi = contract({
  method: 'GET',
  path: '/api/v1/openapi.json',
  summary: 'The OpenAPI description of every route that a key can call',
  access: 'anyone',
  response: z.custom<OpenApiDocument>(),
});
