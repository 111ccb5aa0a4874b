// The list of turns. Each turn's element is cached, and re-rendered only when its state changes.

import { renderAnswer } from "./answer/answer.js";
import { createButton, createElement, createErrorNotice, createScreenReaderText, setChildren } from "./dom.js";

const EXPIRY_NOTICE = "The conversation above has expired. I no longer remember its areas, budget or other limits.";
const MAX_VISIBLE_QUESTION_PX = 110;

export class Transcript {
  #turnList = createElement("div.turns");
  #liveRegion = createElement("div.visually-hidden", { role: "status" });
  #elementCache = new Map();
  #lastTurnKey = "";
  #welcomeElement;
  #actions;

  /**
   * @param {Element} welcomeElement Shown while there are no turns.
   * @param {{sendMessage, retryTurn, showOnMap}} actions The callbacks for a turn's buttons.
   */
  constructor(welcomeElement, actions) {
    this.#welcomeElement = welcomeElement;
    this.#actions = actions;
    const attributes = { role: "region", "aria-label": "Conversation", tabindex: 0 };
    this.scrollContainer = createElement("div.transcript", attributes, this.#turnList);
    this.elements = [this.scrollContainer, this.#liveRegion];
  }

  /** Update the DOM to match a `Conversation`. If its last turn changed, announce it and scroll to it. */
  renderTurns({ turns, isExpired }) {
    const cacheEntries = turns.map((turn, index) => {
      // An earlier answer's buttons would act on outdated dialogue state.
      const isInteractive = index === turns.length - 1 && !(isExpired && turn.answers);
      const key = [turn.id, isInteractive, turn.afresh, turn.answers?.length, turn.failure?.message].join();
      return [key, this.#elementCache.get(key) ?? this.#renderTurn(turn, isInteractive)];
    });
    this.#elementCache = new Map(cacheEntries);
    const elements = turns.length ? [...this.#elementCache.values()] : [this.#welcomeElement];
    if (isExpired && turns.length) elements.push(createElement("p.expiry", EXPIRY_NOTICE));
    const { children } = this.#turnList;
    if (elements.length !== children.length || elements.some((element, index) => element !== children[index])) {
      setChildren(this.#turnList, elements);
    }
    const lastTurnKey = cacheEntries.at(-1)?.[0] ?? "";
    if (lastTurnKey === this.#lastTurnKey) return;
    this.#lastTurnKey = lastTurnKey;
    this.#announceTurn(turns.at(-1), isExpired);
    this.scrollToLastTurn();
  }

  /** Scroll to the first line of the last answer, with the end of its question visible above it. */
  scrollToLastTurn() {
    const lastElement = this.#turnList.lastElementChild;
    if (lastElement === this.#welcomeElement) {
      this.scrollContainer.scrollTop = 0;
      return;
    }
    const replyTop = lastElement.querySelector(".reply")?.offsetTop ?? 0;
    const topMargin = MAX_VISIBLE_QUESTION_PX * (lastElement.querySelector(".expiry") ? 2 : 1);
    this.scrollContainer.scrollTop = Math.max(lastElement.offsetTop, replyTop - topMargin);
  }

  /** Write the headlines or the error of `turn` to the live region, for screen readers. */
  #announceTurn(turn, isExpired) {
    const summary = turn?.answers?.map((answer) => answer.headline).join(" ") ?? turn?.failure?.message ?? "";
    if (isExpired) this.#liveRegion.textContent = EXPIRY_NOTICE;
    else if (turn?.afresh && summary) this.#liveRegion.textContent = `${EXPIRY_NOTICE} ${summary}`;
    else this.#liveRegion.textContent = summary;
  }

  #renderTurn(turn, isInteractive) {
    return createElement(
      "div.turn",
      turn.afresh && createElement("p.expiry", EXPIRY_NOTICE),
      createElement("p.question", { dir: "auto" }, createScreenReaderText("You said: "), turn.text),
      createElement("div.reply", this.#renderReply(turn, isInteractive)),
    );
  }

  #renderReply({ id, answers, failure }, isInteractive) {
    if (answers) return answers.map((answer) => renderAnswer(answer, this.#actions, isInteractive));
    if (!failure) return createElement("p.pending", "Looking…");
    const retryButton = createButton("button.suggestion", () => this.#actions.retryTurn(id), "Try again");
    return createErrorNotice(failure.message, isInteractive && !failure.final && retryButton);
  }
}
