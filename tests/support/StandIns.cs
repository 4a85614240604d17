// Stand-ins for HPC Pack's .NET API and its reporting database, with the members that the exporter uses.
using System;
using System.Collections.Generic;
using System.Data;
using System.Linq;

namespace Microsoft.Hpc.Scheduler.Properties
{
    public class PropertyId { public string Name; }
    public class StoreProperty { public PropertyId Id; public object Value; }
    public class PropertyRow { public StoreProperty[] Props; }
    public static class TaskPropertyIds { public static PropertyId TaskId = new PropertyId { Name = "TaskId" }; }
    public static class StorePropertyIds
    {
        public static PropertyId Id = new PropertyId { Name = "Id" };
        public static PropertyId AllocatedCores = new PropertyId { Name = "AllocatedCores" };
        public static PropertyId TaskRunningResourceCount = new PropertyId { Name = "TaskRunningResourceCount" };
    }
    public enum JobState { Running = 32, Finished = 128 }
}

namespace Microsoft.Hpc.Scheduler
{
    using Properties;

    public class PropertyIdCollection
    {
        readonly List<PropertyId> ids = new List<PropertyId>();
        public void Add(PropertyId id) { ids.Add(id); }
        public PropertyRow[] Row(params (string, object)[] values)
        {
            var known = values.ToDictionary(each => each.Item1, each => each.Item2);
            var cells = ids.Select(id => id != null && known.ContainsKey(id.Name)
                ? new StoreProperty { Id = id, Value = known[id.Name] }
                : new StoreProperty { Id = new PropertyId { Name = "Error" }, Value = "not set" });
            return new[] { new PropertyRow { Props = cells.ToArray() } };
        }
    }

    public class TaskId
    {
        public int ParentJobId = 412, JobTaskId = 1, InstanceId = 0;
        public override string ToString() { return "412.1"; }
    }

    public class Task
    {
        public TaskId TaskId = new TaskId();
        public string State = "Finished", CommandLine = "solve.exe";
        public int ExitCode = 0, MinimumNumberOfCores = 2;
        public string[] EnvironmentVariables = { "API_KEY=hunter2" };
        public object GetCounters() { return new { TotalCpuTime = 7000L, TotalMemory = 512L }; }
    }

    public class Job
    {
        public int Id = 412, RequeueCount = 0, MinimumNumberOfCores = 2, Runtime = 7200;
        public JobState State = JobState.Finished;
        public string Owner = "CORP\\Zo\u00eb", JobTemplate = "Default";
        public DateTime SubmitTime = new DateTime(2024, 3, 4, 16, 0, 0), StartTime = new DateTime(2024, 3, 4, 16, 5, 0);
        public DateTime EndTime = new DateTime(2024, 3, 4, 17, 5, 0), ChangeTime = DateTime.UtcNow, CreateTime;
        public List<string> AllocatedNodes = new List<string> { "CN01" };
        public string[] EnvironmentVariables = { "API_KEY=hunter2" };
        public object GetCounters()
        {
            return new
            {
                CanceledTaskCount = 1, CancelingTaskCount = 2, ConfiguringTaskCount = 3, DispatchingTaskCount = 4,
                FailedTaskCount = 5, FinishedTaskCount = 6, FinishingTaskCount = 7, QueuedTaskCount = 8,
                RunningTaskCount = 9, SubmittedTaskCount = 10, TaskCount = 11, TotalCpuTime = 12L, TotalKernelTime = 13L,
                TotalMemory = 14L, TotalUserTime = 15L, ValidatingTaskCount = 16,
            };
        }
        public Task[] GetTaskList(object filter, object order, bool expand) { return new[] { new Task() }; }
        public PropertyRow[] OpenTaskEnumerator(PropertyIdCollection ids, object filter, object order, bool expand)
        {
            return ids.Row(("TaskId", new TaskId()), ("Id", 9001));
        }
    }

    public class Node
    {
        public int Id = 1, NumberOfCores = 8;
        public string Name = "CN01", State = "Online";
        public object GetCounters() { return new { NumberOfCores = 8, IdleCoreCount = 5, BusyCoreCount = 3 }; }
    }

    public class Scheduler
    {
        public void Connect(string headNode) { }
        public Job[] GetJobList(object filter, object order) { return new[] { new Job() }; }
        public Node[] GetNodeList(object filter, object order) { return new[] { new Node() }; }
        public Version GetServerVersion() { return new Version(6, 0, 7128, 0); }
        public object GetCounters() { return new { TotalJobs = 1, QueuedJobs = 0, TotalCores = 8, ReadyNodes = 1 }; }
        public PropertyRow[] OpenJobEnumerator(PropertyIdCollection ids, object filter, object order)
        {
            return ids.Row(("Id", 412), ("AllocatedCores", new[] { new KeyValuePair<string, int>("CN01", 2) }));
        }
        public PropertyRow[] OpenNodeEnumerator(PropertyIdCollection ids, object filter, object order)
        {
            return ids.Row(("Id", 1), ("TaskRunningResourceCount", 3));
        }
    }
}

public class Reporting
{
    public string CommandText;
    public int CommandTimeout;
    public Reporting Parameters { get { return this; } }
    public void Open() { }
    public void Close() { }
    public Reporting CreateCommand() { return new Reporting(); }
    public void AddWithValue(string name, DateTime value) { }

    public DataTableReader ExecuteReader()
    {
        // The views' schema is no login's default.
        if (CommandText.Split("FROM ").Skip(1).Any(name => !name.StartsWith("HpcReportingView.")))
            throw new DataException("Invalid object name");
        DateTime start = new DateTime(2024, 3, 4, 16, 5, 0), end = start.AddHours(1);
        return CommandText.Contains("JobHistoryView")
            ? Table(
                "JobHistoryID JobID RequeueID State EventTime SubmitTime StartTime Owner Project RunTime",
                new object[] { 1, 412, 0, "Finished", end, start.AddMinutes(-5), start, "CORP\\Zo\u00eb", DBNull.Value, 5400000L })
            : Table(
                "AllocationHistoryID JobID RequeueID NodeName UniqueCoreID StartTime EndTime",
                new object[] { 1, 412, 0, "CN01", 1, start, end },
                new object[] { 2, 412, 0, "CN01", 2, start, start.AddMinutes(30) });
    }

    static DataTableReader Table(string columns, params object[][] rows)
    {
        var table = new DataTable();
        foreach (var name in columns.Split(' ')) table.Columns.Add(name, typeof(object));
        foreach (var row in rows) table.Rows.Add(row);
        return table.CreateDataReader();
    }
}
