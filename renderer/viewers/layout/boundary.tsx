import { Component, type ReactNode } from 'react';
import { inPlainWords } from '#shared/plain-words.ts';

interface Props {
  fallback: (cause: string) => ReactNode;
  children: ReactNode;
}

/** Keeps a viewer that throws from taking the page, and labelling, down with it. */
export class Boundary extends Component<Props, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown): { cause: string } {
    return { cause: inPlainWords(error) };
  }

  override render(): ReactNode {
    return this.state.cause === undefined ? this.props.children : this.props.fallback(this.state.cause);
  }
}
