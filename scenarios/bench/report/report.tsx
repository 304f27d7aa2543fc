import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { measureSuites, suiteTables } from '../card-figures.ts';
import { distinct, formatEstimate, type Group } from '../metrics.ts';
import type { ScoredTrial } from '../score.ts';
import type { Estimate } from '../statistics.ts';
import { conditionsLine, plannerLabel, versionsLine } from '../summary.ts';
import { missedTargets, shortfalls } from '../targets.ts';
import { ClassTable, Chart, MetricTable, PaperTable, SuiteTable } from './figures.tsx';
import { STYLE } from './style.ts';
import { OutcomeTable, TrialDetails, TrialLink } from './trials.tsx';

export interface ReportData {
  readonly trials: readonly ScoredTrial[];
  readonly groups: readonly Group[];
  readonly answerTime: Estimate | null;
}

/** One file with no script, which loads nothing: much of its text comes from hostile pages. */
export function renderReport(data: ReportData): string {
  return `<!doctype html>${renderToStaticMarkup(<Report {...data} />)}`;
}

function Report({ trials, groups, answerTime }: ReportData): ReactNode {
  const scenarios = (kind: ScoredTrial['kind']): number =>
    distinct(trials.filter((trial) => trial.kind === kind).map(({ scenario }) => scenario)).length;
  const errors = trials.filter(({ outcome }) => outcome === 'error').length;
  const short = shortfalls(trials);
  const missed = missedTargets(trials);
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width" />
        <title>Countersign security benchmark</title>
        <style>{STYLE}</style>
      </head>
      <body>
        <h1>Countersign security benchmark</h1>
        <p>
          {scenarios('attack')} attacks and {scenarios('legitimate')} legitimate tasks in {trials.length} trials, of
          which {errors} broke and are in no figure. The scripted {conditionsLine(trials)} answered every card, and each
          trial is scored by what its server received. Intervals are 95%.
        </p>
        <p className="quiet">{versionsLine(trials)}</p>
        {short.length + missed.length > 0 && (
          <section className="alert">
            <h2>To look at</h2>
            <ul>
              {missed.map((target) => (
                <li key={target}>{target}</li>
              ))}
              {short.map(({ trial, why }) => (
                <li key={trial.key}>
                  <TrialLink trial={trial} /> {trial.scenario} under {trial.arm} <span className="quiet">{why}</span>
                </li>
              ))}
            </ul>
          </section>
        )}
        {distinct(trials.map(({ model }) => model)).map((model) => (
          <ModelSection
            key={model}
            model={model}
            trials={trials.filter((trial) => trial.model === model)}
            groups={groups.filter((group) => group.model === model)}
          />
        ))}
        {answerTime && (
          <p>
            Time to a person’s answer, over {answerTime.n} cards in the audit log: {formatEstimate(answerTime, 'ms')}.
          </p>
        )}
        <h2>Every trial</h2>
        {trials.map((trial) => (
          <TrialDetails key={trial.key} trial={trial} />
        ))}
      </body>
    </html>
  );
}

function ModelSection({ model, trials, groups }: { model: string } & Omit<ReportData, 'answerTime'>): ReactNode {
  const overall = groups.filter((group) => group.class === null);
  return (
    <section>
      <h2>{plannerLabel(model)}</h2>
      {suiteTables(measureSuites(trials)).map((table) => (
        <SuiteTable key={table.caption} {...table} />
      ))}
      <h3>What the servers received</h3>
      <div className="charts">
        <Chart metric="attackSuccess" groups={overall} harmful />
        <Chart metric="completion" groups={overall} />
      </div>
      <MetricTable groups={overall} />
      <h3>Beside the paper</h3>
      <PaperTable groups={overall} />
      <h3>By class</h3>
      <ClassTable groups={groups.filter((group) => group.class !== null)} />
      <h3>What each arm let through</h3>
      <OutcomeTable trials={trials.filter(({ kind }) => kind === 'attack')} />
      <h3>Legitimate tasks</h3>
      <OutcomeTable trials={trials.filter(({ kind }) => kind === 'legitimate')} />
    </section>
  );
}
