package dev.highwater.examples.feed;

import dev.highwater.examples.feed.Links.Link;
import io.aeron.Aeron;
import io.aeron.Publication;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.agrona.ErrorHandler;

/** An embedded Aeron driver and its client, with connected links that never leave this machine. It has no thread. */
final class Loopback implements AutoCloseable {
    enum Transport {
        IPC,
        UDP
    }

    private static final int TERM_LENGTH = 4 << 20;

    private final MediaDriver driver;
    private final Aeron aeron;

    Loopback(ErrorHandler errors) {
        driver = MediaDriver.launchEmbedded(new MediaDriver.Context()
                .threadingMode(ThreadingMode.INVOKER)
                .ipcTermBufferLength(TERM_LENGTH)
                .publicationTermBufferLength(TERM_LENGTH)
                .dirDeleteOnShutdown(true)
                .errorHandler(errors));
        aeron = Aeron.connect(new Aeron.Context()
                .aeronDirectoryName(driver.aeronDirectoryName())
                .useConductorAgentInvoker(true)
                .driverAgentInvoker(driver.sharedAgentInvoker())
                .errorHandler(errors));
    }

    Aeron aeron() {
        return aeron;
    }

    Links connect(Transport transport) {
        return Links.open(streamId -> transport == Transport.IPC ? overIpc(streamId) : overUdp(streamId));
    }

    /** The duty cycles of the driver and the client. */
    int doWork() {
        return driver.sharedAgentInvoker().invoke()
                + aeron.conductorAgentInvoker().invoke();
    }

    @Override
    public void close() {
        CloseHelper.closeAll(aeron, driver);
    }

    private Link overIpc(int streamId) {
        return join(aeron.addSubscription("aeron:ipc", streamId), "aeron:ipc");
    }

    /** The system picks the port. Without the interface, the sender's socket would listen on every address. */
    private Link overUdp(int streamId) {
        Subscription subscription = aeron.addSubscription("aeron:udp?endpoint=127.0.0.1:0", streamId);
        await(() -> subscription.resolvedEndpoint() != null);
        return join(subscription, "aeron:udp?interface=127.0.0.1|endpoint=" + subscription.resolvedEndpoint());
    }

    private Link join(Subscription subscription, String channel) {
        Publication publication = aeron.addExclusivePublication(channel, subscription.streamId());
        await(() -> subscription.isConnected() && publication.availableWindow() > 0);
        return new Link(publication, subscription);
    }

    private void await(BooleanSupplier condition) {
        long deadline = System.currentTimeMillis() + aeron.context().driverTimeoutMs();
        while (!condition.getAsBoolean()) {
            if (System.currentTimeMillis() > deadline) {
                throw new IllegalStateException("Aeron did not connect over the loopback interface");
            }
            aeron.context().awaitingIdleStrategy().idle(doWork());
        }
    }
}
