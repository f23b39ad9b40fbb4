package dev.highwater;

/**
 * A call to an {@link Engine} or a {@link Publisher} did not complete. The cause is the fault that stopped the engine,
 * or an {@link InterruptedException} if the calling thread was interrupted while it waited; its flag stays set and the
 * engine goes on. Rows passed to the call were not accepted.
 */
public final class EngineException extends RuntimeException {
    private static final long serialVersionUID = 1;

    EngineException(String message, Throwable cause) {
        super(message, cause);
    }
}
