package dev.highwater.codecs;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds the module to the rooms of docs/architecture.md. */
class ArchitectureTest {
    private static final String FRONT = "dev.highwater.codecs";

    static final List<String> ROOMS = Stream.of("bytes", "io", "scan", "parse")
            .map(room -> FRONT + ".internal." + room)
            .toList();

    private static final JavaClasses CODECS = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(FRONT);

    @ParameterizedTest
    @FieldSource("ROOMS")
    void roomUsesOnlyEarlierRoomsAndTheExceptions(String room) {
        List<String> allowed = ROOMS.subList(0, ROOMS.indexOf(room) + 1);
        classes()
                .that()
                .resideInAPackage(room)
                .should()
                .onlyDependOnClassesThat(DescribedPredicate.describe(
                        "are in " + allowed + ", exceptions or from another module",
                        used -> !used.getPackageName().startsWith(FRONT)
                                || allowed.contains(used.getPackageName())
                                || used.isAssignableTo(Exception.class)))
                .check(CODECS);
    }
}
