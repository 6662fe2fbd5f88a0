import type { JSX } from "preact";
import { fetchCatalogue } from "../api/client";
import type { GameKind } from "../api/types";
import { capitalised } from "../game/words";
import { useAnswer } from "./hooks";

interface GameFieldProps {
    /** A name, then any other board and rules: "russian 10x8 king=short". */
    value: string;
    onChange: (game: string) => void;
}

export function GameField({ value, onChange }: GameFieldProps): JSX.Element {
    const games = useAnswer(fetchCatalogue, [])?.games ?? [];
    const [name = "", ...departures] = value.split(" ");
    const example = games.find((game) => game.name === name)?.abilities.settings_example;
    const groups = [...new Set(games.flatMap((game) => game.abilities.variant_of ?? []))];
    const option = (game: GameKind): JSX.Element => (
        <option key={game.name} value={game.name}>
            {capitalised(game.name)}
            {game.abilities.variant_of && ` ${game.abilities.variant_of}, ${game.files}×${game.ranks}`}
        </option>
    );
    const goal = games.find((game) => game.name === name)?.goal;
    return (
        <div class="field-row">
            <label class="field">
                <span>Game</span>
                <select value={name} onChange={(event) => onChange(event.currentTarget.value)}>
                    {games.filter((game) => !game.abilities.variant_of).map(option)}
                    {groups.map((group) => (
                        <optgroup key={group} label={capitalised(group)}>
                            {games.filter((game) => game.abilities.variant_of === group).map(option)}
                        </optgroup>
                    ))}
                </select>
                {goal && <small class="quiet">{goal}</small>}
            </label>
            {example && (
                <label class="field">
                    <span>Other board or rules</span>
                    <input
                        value={departures.join(" ")}
                        placeholder={example}
                        autocapitalize="off"
                        spellcheck={false}
                        onInput={({ currentTarget: { value: rules } }) =>
                            onChange(rules ? `${name} ${rules.replaceAll("×", "x")}` : name)
                        }
                    />
                </label>
            )}
        </div>
    );
}
