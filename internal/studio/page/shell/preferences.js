import { rememberedStore } from "../core/store.js";

/** `theme` is "light", "dark", or empty to follow the system. */
export const preferences = rememberedStore("copra-studio", { theme: "", problemsOpen: false, treeOpen: true });

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  document.documentElement.dataset.theme = preferences.value.theme || (systemDark.matches ? "dark" : "light");
}

export function toggleTheme() {
  preferences.set({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" });
}

export function toggleProblems() {
  preferences.set({ problemsOpen: !preferences.value.problemsOpen });
}

applyTheme();
preferences.listen(applyTheme);
systemDark.addEventListener("change", applyTheme);
