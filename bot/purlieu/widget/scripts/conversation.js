// Conversation state, and in-order delivery of its messages.
//
// The state in localStorage is {id, turns, expired}, where `id` is the conversation id. Each turn has:
//   id       the idempotency key, which is sent with every attempt
//   text     the user's message
//   answers  the response, once it has arrived
//   failure  {message, final} if the last attempt failed; `final` means that a retry cannot succeed
//   afresh   true for the first turn after the server expired the earlier ones

import { requestJson } from "./api.js";
import { BrowserStorage } from "./storage.js";

const MAX_STORED_TURNS = 40;
const HTTP_CONFLICT = 409;
const HTTP_GONE = 410;

export class Conversation {
  #storage = new BrowserStorage("localStorage", "conversation");
  #state = this.#storage.readValue() ?? { turns: [] };
  #deliveryQueue = Promise.resolve();
  #onChange;

  /** `onChange` is called after each change of state, in this tab or another. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#storage.addChangeListener((state) => {
      this.#state = state ?? this.#state;
      onChange();
    });
  }

  get turns() {
    return this.#state.turns;
  }

  get isExpired() {
    return Boolean(this.#state.expired);
  }

  /** Resend the pending turns or, if there are none, check whether the server has expired the conversation. */
  resumeDelivery() {
    // Navigation aborts a request, which is recorded as a network failure, so the last turn is retried.
    const lastTurn = this.turns.at(-1);
    const isRetryable = lastTurn?.failure && !lastTurn.failure.final && !this.isExpired;
    if (isRetryable) this.#updateTurn(lastTurn.id, { failure: null });
    const pendingTurns = this.turns.filter(isPending);
    for (const turn of pendingTurns) this.#enqueueTurn(turn.id);
    const conversationId = this.#state.id;
    if (!conversationId || pendingTurns.length) return;
    requestJson("resume", { conversation: conversationId }).catch(({ status }) => {
      if (status === HTTP_GONE && conversationId === this.#state.id) this.#updateState({ id: null, expired: true });
    });
  }

  sendMessage(text) {
    const turn = { id: generateTurnId(), text, afresh: this.isExpired };
    this.#updateState({ turns: [...this.turns, turn].slice(-MAX_STORED_TURNS), expired: false });
    this.#enqueueTurn(turn.id);
  }

  retryTurn(turnId) {
    const turnChanges = this.isExpired ? { failure: null, afresh: true } : { failure: null };
    this.#updateTurn(turnId, turnChanges, { expired: false });
    this.#enqueueTurn(turnId);
  }

  clearHistory() {
    this.#updateState({ id: null, turns: [], expired: false });
  }

  #enqueueTurn(turnId) {
    const recordFailure = ({ message, status }) => {
      this.#updateTurn(turnId, { failure: { message, final: status === HTTP_CONFLICT } });
    };
    this.#deliveryQueue = this.#deliveryQueue.then(() => this.#deliverTurn(turnId).catch(recordFailure));
  }

  /** Send one turn, creating a conversation first if there is none, or if the current one has expired. */
  async #deliverTurn(turnId) {
    // Looked up again after each await, because another tab may have answered or cleared the turn.
    const findPendingTurn = () => this.turns.find((turn) => turn.id === turnId && isPending(turn));
    const isNewConversation = !this.#state.id;
    if (isNewConversation && findPendingTurn()) {
      const { conversation } = await requestJson("conversations", {});
      this.#updateState({ id: this.#state.id ?? conversation });
    }
    const turn = findPendingTurn();
    if (!turn) return;
    try {
      const { answers } = await requestJson("messages", { conversation: this.#state.id, id: turnId, text: turn.text });
      this.#updateTurn(turnId, { answers, failure: null });
    } catch (error) {
      if (error.status !== HTTP_GONE || isNewConversation || !findPendingTurn()) throw error;
      this.#updateTurn(turnId, { afresh: this.turns[0].id !== turnId }, { id: null });
      await this.#deliverTurn(turnId);
    }
  }

  #updateTurn(turnId, turnChanges, stateChanges = {}) {
    const turns = this.turns.map((turn) => (turn.id === turnId ? { ...turn, ...turnChanges } : turn));
    this.#updateState({ ...stateChanges, turns });
  }

  #updateState(changes) {
    this.#state = { ...this.#state, ...changes };
    this.#storage.writeValue(this.#state);
    this.#onChange();
  }
}

function isPending(turn) {
  return !turn.answers && !turn.failure;
}

/** Return 128 random bits as hexadecimal. `crypto.randomUUID` would need a secure context. */
function generateTurnId() {
  const randomBytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(randomBytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
