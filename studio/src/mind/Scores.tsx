import { Check, ChevronDown, ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";

import type { Factor, Score } from "../api/insight";
import { mind } from "../model/agent";
import { nameAt } from "../model/stage";
import { Bar } from "../ui/controls";
import { clamp, figure } from "../ui/format";
import { SourceLink } from "../ui/links";
import { Terms } from "./details";

const [width, height] = [140, 56];

/** Where the input lies in its range, from 0 to 1. */
export function shareOf({ input, from, to }: Factor): number | undefined {
  if (input == null || from == null || to == null) return undefined;
  return from === to ? Number(input > from) : clamp((input - from) / (to - from));
}

function Curve({ factor }: { factor: Factor }) {
  const { samples = [], output, text } = factor;
  const y = (value: number | null) => (1 - clamp(value ?? 0)) * height;
  const line = samples.map((value, at) => `${(at / (samples.length - 1)) * width},${y(value)}`);
  const share = shareOf(factor);
  return (
    <figure class="factor">
      <figcaption title={text}>{text}</figcaption>
      <svg class="curve" viewBox={`-5 -5 ${width + 10} ${height + 10}`} aria-hidden="true">
        <polygon points={`0,${height} ${line.join(" ")} ${width},${height}`} />
        <polyline points={line.join(" ")} />
        {share !== undefined && (
          <g class="now">
            <path d={`M${share * width} ${height}V${y(output)}`} />
            <circle cx={share * width} cy={y(output)} r={4} />
          </g>
        )}
      </svg>
      <p class="line">
        <span class="quiet">{figure(factor.from)}</span>
        <b class="grow">
          {figure(factor.input)} → {figure(output)}
        </b>
        <span class="quiet">{figure(factor.to)}</span>
      </p>
      <SourceLink where={mind.value?.nodes[factor.node]?.where} />
    </figure>
  );
}

function Factors({ score }: { score: Score }) {
  return (
    <div class="factors">
      <div class="atoms">
        {score.factors.map(
          ({ curve, text, output }, at) =>
            !curve && (
              <code key={at}>
                {text} <b>× {figure(output)}</b>
              </code>
            ),
        )}
      </div>
      <div class="tiles">
        {score.factors.map((factor, at) => factor.curve && <Curve key={at} factor={factor} />)}
      </div>
      <Terms terms={score.terms} />
    </div>
  );
}

/** Options with their scores. `opensChosen` shows what the chosen one's is made of. */
export function Scores({ scores, opensChosen }: { scores: Score[]; opensChosen: boolean }) {
  const [byHand, setByHand] = useState<Record<string, boolean | undefined>>({});
  const best = Math.max(...scores.map(({ score }) => score ?? 0));
  return (
    <ul class="scores" aria-label="Scores">
      {scores.map((score) => {
        const key = `${score.node}/${score.target}`;
        const isOpen = byHand[key] ?? (opensChosen && score.chosen);
        const Chevron = isOpen ? ChevronDown : ChevronRight;
        return (
          <li key={key} class={score.chosen ? "chosen" : ""}>
            <button
              class="row"
              aria-expanded={isOpen}
              onClick={() => setByHand({ ...byHand, [key]: !isOpen })}
            >
              <Chevron class="quiet" size={13} />
              <span class="option">
                <b>{score.option}</b> {score.target !== null && nameAt(score.target)}
              </span>
              <Bar share={(score.score ?? 0) / best} />
              <span class="count">{figure(score.score)}</span>
              <span class="verdict" title={score.verdict}>
                {score.chosen && <Check size={12} strokeWidth={3} />}
                {score.verdict || (score.chosen && "chosen")}
              </span>
            </button>
            {isOpen && <Factors score={score} />}
          </li>
        );
      })}
    </ul>
  );
}
