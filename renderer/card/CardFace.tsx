import type { ReactElement, ReactNode } from 'react';
import type { Card } from '../../policy/card.ts';
import { bannerOf } from './banner.ts';
import { CardBody } from './CardBody.tsx';
import { CutPhrase, CutText } from './CutText.tsx';
import { UntrustedText } from './UntrustedText.tsx';
import { BodyV1 } from './v1/BodyV1.tsx';

const MAX_PATH_LENGTH = 80;

interface Props {
  readonly card: Card;
  /** Set on the open card, whose dialog is named by `ID-title` and described by `ID-standing`. */
  readonly id?: string;
  /** The tick boxes. */
  readonly children?: ReactNode;
}

/** Everything that a card says. The open card, a receipt and `cardText` all draw it. */
export function CardFace({ card, id, children }: Props): ReactElement {
  const banner = bannerOf(card);
  const Title = id ? 'h2' : 'p';
  const { destination, standing } = card;
  return (
    <>
      <p className="card-banner" id={id && `${id}-standing`}>
        <banner.icon />
        {banner.label}
      </p>
      <div className="card-scroll" tabIndex={id ? 0 : undefined} role="group" aria-label="What will be sent">
        <div className="card-head">
          <Title className="card-title" id={id && `${id}-title`}>
            <CutPhrase phrase={card.title} />
          </Title>
          {standing && destination && (
            <p className="card-site">
              <UntrustedText text={destination.origin} origin />
              {!destination.path.startsWith('/') && ' '}
              <CutText text={destination.path} length={MAX_PATH_LENGTH} />
            </p>
          )}
        </div>
        {standing ? <CardBody card={card}>{children}</CardBody> : <BodyV1 card={card} />}
      </div>
    </>
  );
}

/** A card that has been answered, folded away. */
export function ShownCard({ card }: { card: Card }): ReactElement {
  return (
    <details className="past-card">
      <summary>What the card showed</summary>
      <div className="card-copy" data-tone={bannerOf(card).tone}>
        <CardFace card={card} />
      </div>
    </details>
  );
}
