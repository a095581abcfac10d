/** Why a request failed, if it did. */
export function Refusal({ reason, onRetry }: { reason: string; onRetry?(): void }) {
  if (!reason) return null;
  return (
    <p class="lobby-refusal" role="alert">
      {reason}
      {onRetry && (
        <>
          {" "}
          <button type="button" class="button" onClick={onRetry}>
            Try again
          </button>
        </>
      )}
    </p>
  );
}
