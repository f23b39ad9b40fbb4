package dev.highwater.flink;

import dev.highwater.flink.example.Loopback;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One MiniCluster for every test class that asks for it, closed when the last test has run. */
final class Cluster implements BeforeAllCallback {
    private static MiniCluster cluster;

    @Override
    public void beforeAll(ExtensionContext context) {
        cluster = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(MiniCluster.class, type -> start(), MiniCluster.class);
    }

    static MiniCluster get() {
        return cluster;
    }

    /** An environment in which any use of Kryo fails. */
    static StreamExecutionEnvironment environment(Map<String, String> settings) {
        Configuration configuration = Configuration.fromMap(settings);
        configuration.setString("pipeline.generic-types", "false");
        return new StreamExecutionEnvironment(configuration).setParallelism(1);
    }

    static JobID submit(StreamExecutionEnvironment env) {
        JobGraph job = env.getStreamGraph().getJobGraph();
        return cluster.submitJob(job).join().getJobID();
    }

    /** Completes when the job does, with its failure if it has one. */
    static CompletableFuture<Void> end(JobID job) {
        return cluster.requestJobResult(job).thenAccept(Cluster::requireSuccess);
    }

    static void run(StreamExecutionEnvironment env) {
        end(submit(env)).join();
    }

    /** Flink declines a checkpoint until it has heard that every task is running. */
    static void awaitRunning(JobID job) {
        CompletableFuture<Void> end = end(job);
        while (!end.isDone() && !isRunning(cluster.getExecutionGraph(job).join())) {
            Thread.onSpinWait();
        }
    }

    private static boolean isRunning(AccessExecutionGraph graph) {
        return graph.getAllVertices().values().stream()
                .flatMap(vertex -> Stream.of(vertex.getTaskVertices()))
                .allMatch(task -> task.getExecutionState() == ExecutionState.RUNNING);
    }

    private static void requireSuccess(JobResult result) {
        result.getSerializedThrowable().ifPresent(failure -> {
            throw new IllegalStateException(failure.deserializeError(Cluster.class.getClassLoader()));
        });
    }

    private static MiniCluster start() {
        var started = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(Loopback.configuration())
                .setNumSlotsPerTaskManager(4)
                .build());
        try {
            started.start();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return started;
    }
}
