package dev.highwater;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds the engine to the rooms of docs/architecture.md. A nested class counts as part of its outermost one. */
class ArchitectureTest {
    private static final String FRONT = "dev.highwater";

    static final List<String> ROOMS =
            List.of("encoding", "table", "rule", "time", "format", "hold", "core", "ring").stream()
                    .map(room -> FRONT + ".internal." + room)
                    .toList();

    private static final Set<Class<?>> LEAVES = Set.of(
            Column.class,
            Order.class,
            Verdict.class,
            WatermarkPolicy.class,
            Store.class,
            InvalidRowException.class,
            StateException.class,
            EngineException.class);

    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(location -> location.contains("/target/classes/"))
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_PACKAGE_INFOS)
            .importPackages(FRONT);

    @Test
    void everyClassIsInTheFrontOrInARoom() {
        classes()
                .should()
                .resideInAPackage(FRONT)
                .orShould()
                .resideInAnyPackage(ROOMS.toArray(String[]::new))
                .check(ENGINE);
    }

    @ParameterizedTest
    @FieldSource("ROOMS")
    void roomUsesOnlyEarlierRoomsAndTheLeafTypes(String room) {
        List<String> allowed = ROOMS.subList(0, ROOMS.indexOf(room) + 1);
        classes()
                .that()
                .resideInAPackage(room)
                .should()
                .onlyDependOnClassesThat(DescribedPredicate.describe(
                        "are in " + allowed + ", leaf types or other people's",
                        used -> !isOurs(used)
                                || allowed.contains(used.getPackageName())
                                || LEAVES.contains(outermost(used).reflect())))
                .check(ENGINE);
    }

    @Test
    void frontHasFewClassesThatAreNotPublic() {
        assertThat(ENGINE.getPackage(FRONT).getClasses())
                .filteredOn(
                        type -> type.isTopLevelClass() && !type.getModifiers().contains(JavaModifier.PUBLIC))
                .hasSizeBetween(1, 8);
    }

    @Test
    void noCycleHasMoreThanEightClasses() {
        Map<JavaClass, Set<JavaClass>> uses = new HashMap<>();
        for (JavaClass type : ENGINE) {
            type.getDirectDependenciesFromSelf().stream()
                    .map(dependency -> dependency.getTargetClass())
                    .filter(ArchitectureTest::isOurs)
                    .map(ArchitectureTest::outermost)
                    .forEach(uses.computeIfAbsent(outermost(type), unused -> new HashSet<>())::add);
        }
        for (JavaClass type : uses.keySet()) {
            assertThat(reachedFrom(type, uses))
                    .filteredOn(other -> reachedFrom(other, uses).contains(type))
                    .as("the cycle through %s", type.getName())
                    .hasSizeLessThanOrEqualTo(8);
        }
    }

    private static Set<JavaClass> reachedFrom(JavaClass start, Map<JavaClass, Set<JavaClass>> uses) {
        Set<JavaClass> reached = new HashSet<>();
        for (Deque<JavaClass> open = new ArrayDeque<>(List.of(start)); !open.isEmpty(); ) {
            uses.get(open.pop()).stream().filter(reached::add).forEach(open::push);
        }
        return reached;
    }

    private static boolean isOurs(JavaClass type) {
        return type.getPackageName().startsWith(FRONT);
    }

    private static JavaClass outermost(JavaClass type) {
        JavaClass element = type.getBaseComponentType();
        return element.getEnclosingClass().map(ArchitectureTest::outermost).orElse(element);
    }
}
