# The same jars that the tests run, with a data folder that its user owns.
FROM maven:3.10-eclipse-temurin-25 AS fetch
COPY pom.xml .
RUN mvn --batch-mode --quiet -Drocketmq.version=5.5.1 dependency:copy-dependencies -DincludeScope=runtime -DoutputDirectory=/jars

FROM eclipse-temurin:25-jre
COPY --from=fetch /jars /opt/rocketmq/lib
RUN useradd --system --uid 3000 --create-home --home-dir /data rocketmq
USER 3000
WORKDIR /data
ENV ROCKETMQ_HOME=/data CLASSPATH=/opt/rocketmq/lib/*
