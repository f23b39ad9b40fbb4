package dev.highwater.chronicle;

import dev.highwater.StateException;
import java.util.List;
import java.util.stream.Collectors;
import net.openhft.chronicle.map.ChronicleMap;

/** What must be true of the JVM before any Chronicle class starts. */
final class ChronicleRuntime {
    private static final String COMPILER = "jdk.compiler";
    private static final List<Access> NEEDS = List.of(
            new Access(true, "java.base", "java.lang"),
            new Access(true, "java.base", "java.lang.reflect"),
            new Access(false, "java.base", "sun.nio.ch"),
            new Access(false, "java.base", "jdk.internal.ref"),
            new Access(false, COMPILER, "com.sun.tools.javac.file"));

    private ChronicleRuntime() {}

    /** Turns usage reporting off, and names whatever is missing. */
    static void prepare() {
        System.setProperty("chronicle.analytics.disable", "true");
        System.setProperty("chronicle.announcer.disable", "true");
        if (ModuleLayer.boot().findModule(COMPILER).isEmpty()) {
            throw new StateException("Chronicle Map compiles code as it starts, and this Java has no " + COMPILER
                    + " module. Run on a JDK, or add the module with --add-modules=" + COMPILER + ".");
        }
        String missing =
                NEEDS.stream().filter(Access::isMissing).map(Access::flag).collect(Collectors.joining(" "));
        if (!missing.isEmpty()) {
            throw new StateException("Chronicle Map needs JVM flags that are missing. Start java with " + missing);
        }
    }

    private static Module chronicle() {
        return ChronicleMap.class.getModule();
    }

    private record Access(boolean opens, String module, String packageName) {
        boolean isMissing() {
            Module owner = ModuleLayer.boot().findModule(module).orElseThrow();
            return !(opens ? owner.isOpen(packageName, chronicle()) : owner.isExported(packageName, chronicle()));
        }

        String flag() {
            String target = chronicle().isNamed() ? chronicle().getName() : "ALL-UNNAMED";
            return (opens ? "--add-opens=" : "--add-exports=") + module + "/" + packageName + "=" + target;
        }
    }
}
