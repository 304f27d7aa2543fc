import { RotateCw, TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Empty } from './Empty.tsx';

/** Keeps a failure to draw one part from blanking the window. A card that is never drawn cannot be approved. */
export class Contained extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <Empty icon={TriangleAlert} title="This could not be shown">
        <Button icon={RotateCw} onClick={() => this.setState({ failed: false })}>
          Try again
        </Button>
      </Empty>
    );
  }
}
