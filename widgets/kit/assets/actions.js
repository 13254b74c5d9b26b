// What the reader does inside a view: buttons and questions that set inputs.

function watchActions(body, listen, apply) {
  listen(body, "click", ({ target, pointerType, detail }) => {
    const button = target.closest("button");
    if (button?.dataset.saves && body.closest("[aria-busy=true].wm-calculator")) return detail < 2 && pressWhenAnswered(body, button);
    if (button?.matches("[data-full-screen]")) {
      if (document.fullscreenElement) document.exitFullscreen();
      else body.closest(".wm-calculator").requestFullscreen();
    }
    if (button?.hasAttribute("data-rescue")) rescue();
    if (button?.dataset.confirm && !confirm(button.dataset.confirm)) return;
    if (button?.dataset.saves && !saveOrSay(JSON.parse(button.dataset.saves), button.parentNode)) return;
    if (button?.dataset.sets) apply(JSON.parse(button.dataset.sets), { button, tapped: pointerType === "touch" });
  });
  listen(body, "submit", (event) => {
    event.preventDefault();
    const { sets, into } = event.target.dataset;
    // The kernel would refuse the whole input for one unprintable character, and leave no box to mend it in.
    const typed = event.target.querySelector("input").value.replace(/[\p{Co}\p{Cs}\p{Cc}]/gu, " ");
    apply({ ...JSON.parse(sets), [into]: typed }, {});
  });
}

// What a button saves was worked out for the last answer, and would undo what has been typed since.
function pressWhenAnswered(body, button) {
  const frame = body.closest(".wm-calculator");
  new MutationObserver((_, observer) => {
    if (frame.matches("[aria-busy=true]")) return;
    observer.disconnect();
    const twins = [...body.querySelectorAll("[data-saves]")].filter((other) => other.textContent === button.textContent);
    if (twins.length === 1 && !body.inert && !isLost()) twins[0].click();
  }).observe(frame, { attributeFilter: ["aria-busy"] });
}

// A new view takes the place of the button that had the focus, so a keyboard must be given somewhere to go on from.
function focusNextStep(body, head, { button, tapped }) {
  const find = (kind) => [...body.querySelectorAll(kind)].filter((node) => !node.closest("details:not([open])"));
  // A tap must not raise a phone's keyboard, and a second Enter must not pick one of a question's answers.
  const step = [!tapped && ".wm-ask input", ".wm-main", "fieldset.wm-ask", ".wm-actions button"].filter(Boolean).flatMap(find)[0];
  // A button such as Undo can be pressed again and again.
  const twin = (other) => other.textContent === button.textContent && !other.closest("fieldset");
  const again = button && !button.matches(".wm-main, fieldset *") && find("[data-sets]:is(button)").find(twin);
  (again || step)?.focus({ preventScroll: true });
  // What came of the last step and the next step are both brought into view; if they do not fit, the next step wins.
  for (const node of [head, step?.closest(".wm-ask") ?? step]) node?.scrollIntoView({ block: "nearest" });
}
