/**
 * When a click removes a row or a chip, the next one moves under the pointer, and the second half of a double click
 * would remove that too. So no button in a list takes a repeated click.
 */
export function ignoreRepeatedClicksInLists(): void {
  const ignore = (event: MouseEvent): void => {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest('li button')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener('click', ignore, { capture: true });
}
