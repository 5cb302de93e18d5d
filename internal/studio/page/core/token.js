// The run's token is kept in storage, which unlike a cookie belongs to this port alone.

const KEY = "copra-token";
const given = new URLSearchParams(location.search).get("token") ?? "";

// It should not end up in bookmarks or screenshots.
history.replaceState(null, "", `/${location.hash}`);

try {
  if (given) localStorage.setItem(KEY, given);
} catch {
  // Storage is switched off, so the token lasts for this visit.
}

/** Returns the newest token, which another tab may have brought from a later run. */
export function token() {
  try {
    return localStorage.getItem(KEY) ?? given;
  } catch {
    return given;
  }
}
