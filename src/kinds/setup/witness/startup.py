# IPython runs this as it starts, among the notebook's own variables. So does a plain `python -i`.
if "ipykernel" in __import__("sys").modules:
    __import__("lacuna_witness_kernel")
