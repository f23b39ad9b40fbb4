package dev.highwater;

/** Throws once from a chosen place in the user's code, at a chosen call. It is set while the filter is at rest. */
final class Trap {
    enum Site {
        ON_ROW,
        ON_WATERMARK,
        ON_EXPIRED,
        ON_FORGOTTEN,
        ON_BATCH_END,
        POLICY,
        BEFORE_STORE_WRITE,
        AFTER_STORE_WRITE
    }

    final RuntimeException fault = new ArithmeticException("injected");

    private volatile Site armed;
    private int callsToSpare;

    void arm(Site site, int callsToSpare) {
        this.callsToSpare = callsToSpare;
        armed = site;
    }

    void disarm() {
        armed = null;
    }

    /** It stays so after it has thrown. */
    boolean isArmed() {
        return armed != null;
    }

    boolean hasThrown() {
        return callsToSpare < 0;
    }

    void pass(Site site) {
        if (armed == site && callsToSpare-- == 0) {
            throw fault;
        }
    }
}
