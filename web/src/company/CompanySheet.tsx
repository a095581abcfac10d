/** The sheets that concern the players and not the board. */
import "./company.css";
import "./dice.css";
import { useTable } from "../game/context";
import type { Sheet } from "../game/Sheets";
import { Confirm } from "../parts/Dialog";
import { called } from "../parts/sides";
import type { Pointed } from "./Correction";
import { DiceSheet } from "./Dice";
import { OrderSheet, OrdersSheet } from "./Orders";
import { PlayersSheet } from "./Players";
import type { SheetProps } from "./parts";
import { ReportSheet } from "./Report";
import { TakeBackSheet } from "./TakeBack";
import { TurnNoticesSheet } from "./TurnNotices";

export type CompanySheetName =
  | { name: "orders" | "take-back" | "players" | "notices" | "dice" | "report" | "resign" | "claim" }
  | { name: "order"; topic: string }
  | { name: "correction"; pointed?: Pointed };

interface CompanySheetProps extends SheetProps {
  sheet: CompanySheetName;
  onSheet(sheet: Sheet): void;
}

export function CompanySheet({ sheet, onSheet, ...props }: CompanySheetProps) {
  const { session, onClose } = props;
  const side = called(useTable().board.sides, session.state.snapshot.view.side);
  switch (sheet.name) {
    case "order":
      return <OrderSheet {...props} topic={sheet.topic} onAll={() => onSheet({ name: "orders" })} />;
    case "orders":
      return <OrdersSheet {...props} />;
    case "take-back":
      return <TakeBackSheet {...props} onCorrect={() => onSheet({ name: "correction" })} />;
    case "correction": // the frame lays it in the column
      return null;
    case "players":
      return <PlayersSheet {...props} />;
    case "notices":
      return <TurnNoticesSheet {...props} />;
    case "dice":
      return <DiceSheet {...props} />;
    case "report":
      return <ReportSheet {...props} />;
    case "resign":
      return (
        <Confirm title={`Resign as ${side}?`} yes="Resign" onYes={() => session.act("resign")} onClose={onClose}>
          The game ends now, as a defeat for {side}. This cannot be undone.
        </Confirm>
      );
    case "claim":
      return (
        <Confirm title="Claim the win?" yes="Claim the win" onYes={() => session.act("claim_win")} onClose={onClose}>
          The game ends now, as a win for {side} by forfeit, and the log says why. This cannot be undone.
        </Confirm>
      );
  }
}
