// HTTP client for the server that served this script. The widget contacts no other host.

export const SCRIPT_ELEMENT = document.currentScript;
export const SERVER_URL = new URL(".", SCRIPT_ELEMENT.src);
const REQUEST_TIMEOUT_MS = 20_000;
const HEALTH_TIMEOUT_MS = 2000;

/** A failed request. `message` is shown to the user, and `status` is 0 if there was no valid response. */
export class ApiError extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/**
 * GET `route` under /widget/, or POST `body` to it as JSON.
 *
 * @returns {Promise<*>} The parsed response body.
 * @throws {ApiError} On a network error, a timeout or an error status.
 */
export async function requestJson(route, body) {
  const postOptions = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, responseBody;
  try {
    response = await fetchFromServer(`widget/${route}`, postOptions);
    responseBody = await response.json();
  } catch {
    throw await diagnoseNetworkError(response);
  }
  if (!response.ok) throw new ApiError(responseBody.error ?? "The server couldn't answer that.", response.status);
  return responseBody;
}

function fetchFromServer(path, options) {
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  return fetch(new URL(path, SERVER_URL), { credentials: "omit", signal, ...options });
}

/** Build the `ApiError` for a request that threw. `response` is undefined if no headers arrived. */
async function diagnoseNetworkError(response) {
  if (response || !(await isBlockedByCors())) return new ApiError("The connection was lost.");
  console.error(
    `Purlieu: ${SERVER_URL.origin} doesn't allow this site. Add it to the server's allowed origins, and restart:\n` +
      `PURLIEU_ALLOWED_ORIGINS=${location.origin} purlieu serve`,
  );
  return new ApiError("This site isn't set up to use Purlieu yet. The browser's console tells its owner how.");
}

/** `fetch` reports a CORS rejection like a network error, but a "no-cors" request still succeeds after the former. */
async function isBlockedByCors() {
  if (SERVER_URL.origin === location.origin) return false;
  return (await isServerReachable("no-cors")) && !(await isServerReachable("cors"));
}

async function isServerReachable(mode) {
  try {
    await fetchFromServer("health", { mode, signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) });
    return true;
  } catch {
    return false;
  }
}
