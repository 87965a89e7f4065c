const part = (id) => document.getElementById(id);

function show(heading, { rows = [], problems = [], words = [] } = {}) {
  part("verdict").textContent = heading;
  part("grid").textContent = rows.join("\n");
  part("words").textContent = words.map(({ word }) => word).join(", ");
  part("problems").replaceChildren(
    ...problems.map(({ message }) => Object.assign(document.createElement("li"), { textContent: message })),
  );
}

part("photo").addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  const body = new FormData();
  body.append("photo", target.files[0]);
  show("Reading…");
  try {
    const answer = await (await fetch("/api/judge", { method: "POST", body })).json();
    show(answer.error?.message ?? answer.verdict.toUpperCase(), answer);
  } catch {
    show("The server cannot be reached.");
  }
});
