<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.highwater</groupId>
    <artifactId>highwater-parent</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>highwater-engine</artifactId>
  <name>Highwater engine</name>
  <description>The rule, watermarks, off-heap table, timer wheel, ring and snapshots.</description>

  <properties>
    <module.name>dev.highwater</module.name>
    <jcstress.version>0.16</jcstress.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.lmax</groupId>
      <artifactId>disruptor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>${jcstress.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>org.openjdk.jcstress</groupId>
                  <artifactId>jcstress-core</artifactId>
                  <version>${jcstress.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <!-- The tests that reach Agrona's buffers and idle strategies, again on the release that needs a flag. -->
            <id>agrona2</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-exports java.base/jdk.internal.misc=ALL-UNNAMED</argLine>
              <includes>
                <include>AgronaTest</include>
                <include>AllocationTest</include>
                <include>*ModelTest</include>
                <include>EngineFaultTest</include>
                <include>ModulePathTest</include>
                <include>TimerWheelTest</include>
                <include>ValuesTest</include>
              </includes>
              <systemPropertyVariables>
                <agrona2>${agrona2.version}</agrona2>
                <seeds.percent>15</seeds.percent>
              </systemPropertyVariables>
              <reportNameSuffix>agrona2</reportNameSuffix>
              <classpathDependencyExcludes>
                <classpathDependencyExclude>org.agrona:agrona</classpathDependencyExclude>
              </classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <additionalClasspathDependency>
                  <groupId>org.agrona</groupId>
                  <artifactId>agrona</artifactId>
                  <version>${agrona2.version}</version>
                </additionalClasspathDependency>
              </additionalClasspathDependencies>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
