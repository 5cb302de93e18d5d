// Runs before the page in each test's tab.
{
  const [send, later] = [fetch, setTimeout];
  const settings = (window.harness = { lagMs: 0, lastingToasts: true });

  // Long timers only clear things away. Without them a slow test misses no toast.
  window.setTimeout = (run, ms) => (ms >= 2000 && settings.lastingToasts ? 0 : later(run, ms));

  const BACKGROUND = /^\/api\/(hello|poll|refresh|drafts|check)\?/;
  const STREAMED = /^\/api\/(effect\.frames|config\.preview)\?/;
  const playing = () => document.querySelector("[aria-label=Pause]") !== null;
  const lag = () => settings.lagMs && new Promise((resume) => later(resume, Math.random() * settings.lagMs));
  let [begun, ended] = [0, 0];

  window.fetch = async (url, options) => {
    const counted = !BACKGROUND.test(url) && !(STREAMED.test(url) && playing());
    begun += counted;
    try {
      await lag();
      const response = await send(url, options);
      const body = await response.arrayBuffer();
      await lag();
      return new Response(body, response);
    } finally {
      ended += counted;
    }
  };

  // Preact runs effects after the next paint, and those may render and ask again.
  const painted = () => new Promise((resume) => requestAnimationFrame(() => later(resume)));

  // Reports whether two frames pass without a request, but for those that never cease.
  window.quiet = async () => {
    const before = ended;
    await painted();
    await painted();
    return begun === before;
  };
}
