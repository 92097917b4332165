import { useEffect, useRef } from 'react';
import { cellAt, moduleIndexOf, rotationOf, VOID, variantOf } from '../../city/grid.ts';
import { counted } from '../../formats/words.ts';
import { onDroppedFile } from '../dropping.ts';
import { shareKeys } from './keys.ts';
import { type Model, type Props, TABS, useModel } from './model.ts';
import { PaletteTab } from './palette-tab.tsx';
import css from './pane.css?inline';
import { AtmosphereTab, ModulesTab } from './settings-tabs.tsx';
import { StylesTab } from './styles-tab.tsx';
import { wordsOf } from './words.ts';

const CONTENTS = { Modules: ModulesTab, Palette: PaletteTab, Atmosphere: AtmosphereTab, Styles: StylesTab };

function Header({ model }: Props) {
  const { session, commands, view } = model;
  const { undoLabel, redoLabel } = session;
  return (
    <div className="buttons commands">
      <button
        type="button"
        data-repeats
        disabled={!undoLabel}
        title={`Undo ${undoLabel ?? ''}`}
        onClick={() => session.undo()}
      >
        Undo
      </button>
      <button
        type="button"
        data-repeats
        disabled={!redoLabel}
        title={`Redo ${redoLabel ?? ''}`}
        onClick={() => session.redo()}
      >
        Redo
      </button>
      <button
        type="button"
        aria-pressed={view.picking}
        title="Pick a cell"
        onClick={() => model.show({ picking: !view.picking })}
      >
        Pick
      </button>
      <button type="button" title="Download the city (Ctrl+S)" onClick={commands.download}>
        Download
      </button>
      <button type="button" onClick={commands.publish}>
        Publish
      </button>
      <button type="button" aria-label="Close" title="Close the Inspector (I)" onClick={commands.close}>
        ×
      </button>
    </div>
  );
}

function PickedCell({ model }: Props) {
  const { city, survey, mode } = model.game.world;
  const { picked, picking } = model.view;
  if (!picked) return (picking || mode === 'walk') && <p>Click the city to pick a cell.</p>;

  const { x, z } = picked;
  const cell = cellAt(city.grid, x, z);
  const { name, module } = city.palette[moduleIndexOf(cell)];
  const facts = [`Module ${wordsOf(module)}`, `rotation ${rotationOf(cell) * 90}°`, `variant ${variantOf(cell)}`];
  if (survey.at(x, z).module.joins)
    facts.push(`footprint of ${counted(survey.footprintAt(x, z).cells.length, 'cell')}`);
  return (
    <section className="card picked" aria-label="Picked cell">
      <b>
        Cell {x}, {z}: {name}
      </b>
      <button
        type="button"
        className="reset"
        aria-label="Drop the pick"
        onClick={() => model.show({ picked: undefined })}
      >
        ×
      </button>
      {cell !== VOID && <small>{facts.join(', ')}</small>}
    </section>
  );
}

/** The browser's `change` ends a drag; React's own fires on every move. */
function followControls(pane: HTMLElement, { session, commands }: Model): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  for (const type of ['change', 'pointerup']) pane.addEventListener(type, () => session.finish(), { signal });
  shareKeys(pane, signal);
  // Undocked, the pane is in a window where the game hears of no drop.
  onDroppedFile(pane, commands.open, signal);
  return () => listening.abort();
}

export function CityPane({ model }: Props) {
  useModel(model);
  const pane = useRef<HTMLElement>(null);
  useEffect(() => followControls(pane.current as HTMLElement, model), [model]);
  const { tab, refusal } = model.view;
  const Content = CONTENTS[tab];
  return (
    <section ref={pane} className="city-pane" aria-label="City">
      {/* It travels with the pane, which can be undocked into a window of its own. */}
      <style>{css}</style>
      <header>
        <Header model={model} />
        <PickedCell model={model} />
        <div role="tablist">
          {TABS.map((each) => (
            <button
              key={each}
              type="button"
              role="tab"
              aria-selected={each === tab}
              onClick={() => model.show({ tab: each })}
            >
              {each}
            </button>
          ))}
        </div>
      </header>
      <div key={tab} role="tabpanel" aria-label={tab}>
        <Content model={model} />
      </div>
      {refusal && <p role="alert">{refusal}</p>}
    </section>
  );
}

export function CityIcon() {
  return (
    <svg viewBox="0 0 20 20" width="1em" height="1em" fill="none" stroke="currentColor" aria-hidden>
      <path d="M1.5 17.5h17M3.5 17.5v-9h4M7.5 17.5v-15h6v15M13.5 10.5h3v7M9.5 6h2M9.5 9h2M9.5 12h2" />
    </svg>
  );
}
