// What the reader does inside a view: buttons and questions that set inputs.

function watchActions(body, listen, apply) {
  listen(body, "click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.sets) apply(JSON.parse(button.dataset.sets));
  });
  listen(body, "submit", (event) => {
    event.preventDefault();
    const { sets, into } = event.target.dataset;
    apply({ ...JSON.parse(sets), [into]: event.target.querySelector("input").value });
  });
}

// A new view takes the place of the button that had the focus, so a keyboard must be given somewhere to go on from.
function focusNextStep(body) {
  const steps = [".wm-ask input", ".wm-main", ".wm-actions button"].map((kind) => body.querySelector(kind));
  steps.find(Boolean)?.focus();
}
