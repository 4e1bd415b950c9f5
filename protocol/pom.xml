<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.heapspy</groupId>
    <artifactId>heapspy-parent</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>heapspy-protocol</artifactId>
  <description>The heap model, the GCspy wire codec and client, and the embeddable server API.</description>

  <build>
    <plugins>
      <!-- The other modules' tests use the samples and helpers of this one. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Even a build that skips the tests must be able to resolve it. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>library</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.11.2</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
                <configuration>
                  <!-- The packages of the supported API. -->
                  <sourceFileIncludes>
                    <include>org/heapspy/server/*.java</include>
                    <include>org/heapspy/model/*.java</include>
                  </sourceFileIncludes>
                  <doclint>all,-missing</doclint>
                  <detectJavaApiLink>false</detectJavaApiLink>
                  <quiet>true</quiet>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
