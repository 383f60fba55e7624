# %% [markdown]
# {{heading}}
#
# {{next}}
